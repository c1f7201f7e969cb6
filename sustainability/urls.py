from django.urls import path

from sustainability.views import basket, footprint, shop, shopping

urlpatterns = [
    path("shop/", shop.shop, name="shop"),
    path("shop/recipes/<int:pk>/", shop.recipe_water, name="recipe_water"),
    path("shop/basket/", basket.basket, name="basket"),
    path("shop/basket/<int:pk>/add/", basket.add, name="basket_add"),
    path("shop/basket/<int:pk>/change/", basket.change, name="basket_change"),
    path("shop/basket/bought/", basket.buy, name="basket_buy"),
    path("shop/orders/", basket.history, name="orders"),
    path("shop/orders/<int:pk>/again/", basket.reorder, name="order_again"),
    path("shop/orders/<int:pk>/remove/", basket.cancel, name="order_remove"),
    path("shop/footprint/", footprint.page, name="footprint"),
    path("shop/method/", shop.method, name="water_method"),
    path("list/", shopping.page, name="list"),
    path("list/tick/", shopping.tick, name="list_tick"),
    path("list/clear/", shopping.clear, name="list_clear"),
    path("list/own/", shopping.add_own, name="list_own"),
    path("list/units/", shopping.set_units, name="list_units"),
    path("list/line/", shopping.line, name="list_line"),
    path("list/text/", shopping.text, name="list_text"),
    path("list/csv/", shopping.csv, name="list_csv"),
    path("list/pantry/", shopping.at_home, name="pantry"),
]
