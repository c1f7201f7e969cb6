from urllib.parse import unquote

from benchmarks.browsing import Browser
from benchmarks.journeys import PAGE, SHOPPING
from sustainability.models import Preference

_COURSES = ("main", "main", "breakfast", "snack", "side", "dessert")


def shop(b: Browser) -> None:
    query = {"course": b.chance.choice(_COURSES), "page": b.chance.randint(1, 3)}
    b.get("Shop", PAGE, "shop", query=query)


def steer(b: Browser) -> None:
    data = {"mode": b.chance.choice(Preference.Mode.values), "strength": b.chance.randrange(101)}
    b.post("Steer the shop", PAGE, "shop", data=data, htmx=True)
    b.get("How water is counted", PAGE, "water_method")


def order(b: Browser) -> None:
    for pk in (b.any_recipe() for _ in range(3)):
        b.post("Add to basket", SHOPPING, "basket_add", pk, htmx=True)
    b.post("Change servings", SHOPPING, "basket_change", pk, data={"servings": 3}, htmx=True)
    items = b.find(r'name="item" value="(\d+)"', b.get("Basket", SHOPPING, "basket"))
    b.post("Mark as bought", PAGE, "basket_buy", data={"item": items})
    bought = b.pick(r"/orders/(\d+)/again/", b.get("Orders", PAGE, "orders"))
    b.get("Footprint", PAGE, "footprint", query={"by": b.chance.choice(["day", "week"])})
    b.post("Order again", PAGE, "order_again", bought)
    b.post("Remove an order", PAGE, "order_remove", bought)
    b.account.basket.all().delete()


def shopping_list(b: Browser) -> None:
    page = b.get("Shopping list", SHOPPING, "list")
    line = b.pick(r'name="ticked" value="([^"]*)"', page)
    b.post("Tick a line", SHOPPING, "list_tick", data={"ticked": line})
    key = unquote(b.pick(r'&amp;key=([^"]*)"', page))
    b.get("A line's sheet", SHOPPING, "list_line", query={"key": key}, htmx=True)


def list_tools(b: Browser) -> None:
    b.post("Add an own item", SHOPPING, "list_own", data={"text": b.any_words()}, htmx=True)
    b.get("List as text", SHOPPING, "list_text", htmx=True)
    b.get("List as CSV", SHOPPING, "list_csv")
    b.post("Clear ticks", SHOPPING, "list_clear")
    b.post("Choose units", SHOPPING, "list_units", data={"units": "metric"})
    b.post(
        "Stock the pantry", SHOPPING, "pantry", data={"line": f"{b.chance.randint(50, 900)} g rice"}
    )
    b.get("Pantry", SHOPPING, "pantry")
    b.account.own_items.all().delete()


JOURNEYS = (shop, steer, order, shopping_list, list_tools)
