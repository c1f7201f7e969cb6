from django.urls import path

from foodsite.catalogue.views import own, recipe, search

urlpatterns = [
    path("recipes/", search.search, name="recipes"),
    path("recipes/add/", own.add, name="add_recipe"),
    path("recipes/new/", own.write, name="new_recipe"),
    path("recipes/<int:pk>/edit/", own.write, name="edit_recipe"),
    path("recipes/<int:pk>/remove/", own.remove, name="remove_recipe"),
    path("recipes/<int:pk>/", recipe.recipe, name="recipe"),
    path("recipes/<int:pk>/rate/", recipe.rate, name="rate"),
    path("recipes/<int:pk>/cooked/", recipe.cooked, name="cooked"),
    path("recipes/<int:pk>/why/", recipe.why, name="recipe_why"),
    path("recipes/<int:pk>/photo/", recipe.photo, name="recipe_photo"),
]
