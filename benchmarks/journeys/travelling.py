from benchmarks.browsing import Browser
from benchmarks.journeys import PAGE
from travel.places import COUNTRIES, REGIONS

_CUISINES = ("thai", "mexican", "italian", "indian", "chinese", "greek", "japanese", "french")


def _say_what_is_usual(b: Browser, label: str = "") -> None:
    """Explore shows a new person nothing until they have done this."""
    dishes = " ".join(str(b.any_recipe()) for _ in range(12))
    b.post(label, PAGE, "explore_usual", data={"add": dishes}, htmx=True)


def explore(b: Browser) -> None:
    b.get("Explore", PAGE, "explore")
    if not b.account.person.interactions.exists():
        _say_what_is_usual(b)
    country = COUNTRIES[b.chance.choice(_CUISINES)]
    query = {"daring": b.chance.choice(["careful", "balanced", "daring"])}
    b.get("Explore a country", PAGE, "explore_place", country.slug, query=query)
    b.get("Explore a dish", PAGE, "explore_dish", b.any_recipe(foreign=True), htmx=True)


def explore_further(b: Browser) -> None:
    b.get("What you usually eat", PAGE, "explore_usual", query={"home": b.chance.choice(_CUISINES)})
    b.get("Search usual dishes", PAGE, "explore_usual", query={"q": b.any_words()}, htmx=True)
    _say_what_is_usual(b, "Tap usual dishes")
    b.get("Explore a region", PAGE, "explore_place", b.chance.choice(REGIONS).slug)
    for method in ("mds", "kds"):
        slug, query = COUNTRIES[b.chance.choice(_CUISINES)].slug, {"method": method}
        b.get(f"Explore by {method.upper()}", PAGE, "explore_place", slug, query=query, htmx=True)
    b.get("How Explore works", PAGE, "explore_how")


def trip(b: Browser) -> None:
    pk = b.any_recipe(foreign=True)
    b.post("Save for the trip", PAGE, "explore_save", pk, htmx=True)
    cuisine = b.account.trip_dishes.get(recipe_id=pk).recipe.cuisine
    b.get("Trip list", PAGE, "explore_trip", COUNTRIES[cuisine].slug)
    b.post("Tried it", PAGE, "explore_tried", pk, htmx=True)
    b.post("Survey", PAGE, "explore_survey", pk, data={"taste": 1, "ingredients": 1}, htmx=True)


JOURNEYS = (explore, explore_further, trip)
