import io
import json

from PIL import Image

from benchmarks.browsing import Browser
from benchmarks.journeys import LIST, PAGE, RECIPE, SEARCH, WEEK
from foodsite.recipes.models import Ingredient, Recipe

_COURSES = ("", "main", "breakfast", "snack", "side", "dessert")
_FOODS = ("chicken", "rice", "lentils", "salmon", "potato", "spinach", "egg", "mushrooms")


def named_file(name: str, content: bytes) -> io.BytesIO:
    file = io.BytesIO(content)
    file.name = name
    return file


def recipe_file(b: Browser) -> io.BytesIO:
    recipe = {"@type": "Recipe", "name": b.any_words(), "recipeIngredient": _lines(b).splitlines()}
    return named_file("recipe.json", json.dumps(recipe).encode())


def _lines(b: Browser) -> str:
    texts = Ingredient.objects.filter(recipe_id=b.any_recipe()).values_list("text", flat=True)
    return "\n".join(f"{b.chance.randrange(5, 300)} g {text}" for text in texts)


def browse(b: Browser) -> None:
    query = {"course": b.chance.choice(_COURSES), "page": b.chance.randint(1, 5)}
    b.get("List of recipes", LIST, "recipes", query=query)


def search(b: Browser) -> None:
    b.get("Text search", SEARCH, "recipes", query={"q": b.any_words()})
    wanted, unwanted = b.chance.sample(_FOODS, 2)
    query = {"with_foods": wanted, "without_foods": unwanted, "suits": "on"}
    query |= {"most_minutes": b.chance.randrange(20, 90), "kcal_max": b.chance.randrange(400, 900)}
    b.get("Search by filters", SEARCH, "recipes", query=query, htmx=True)


def recipe(b: Browser) -> None:
    pk = b.any_recipe()
    b.get("One recipe", RECIPE, "recipe", pk)
    b.get("Its water panel", RECIPE, "recipe_water", pk, htmx=True)
    b.get("Scale a recipe", RECIPE, "recipe", pk, query={"servings": 7}, htmx=True)
    b.get("Why this recipe?", RECIPE, "recipe_why", pk, htmx=True)


def rate(b: Browser) -> None:
    b.post(
        "Rate", RECIPE, "rate", b.any_recipe(), data={"stars": b.chance.randint(1, 5)}, htmx=True
    )
    b.get("List, just after rating", LIST, "recipes")
    b.post("Cooked it", RECIPE, "cooked", b.any_recipe(), htmx=True)


def own_recipe(b: Browser) -> None:
    b.get("Add a recipe", PAGE, "add_recipe")
    text = f"{b.any_words()}\n\nIngredients\n{_lines(b)}\n\nMethod\nCook it."
    b.post("Paste a recipe", PAGE, "add_recipe", data={"text": text}, status=200, shows='"lines"')
    b.get("Recipe editor", PAGE, "new_recipe")
    data = {"title": b.any_words(), "lines": _lines(b), "course": "main", "slots": "dinner"}
    b.post("Preview a recipe", PAGE, "new_recipe", data=data, htmx=True)
    photo = named_file("photo.jpg", b"")
    Image.effect_noise((800, 600), 20).save(photo, "JPEG")
    photo.seek(0)
    b.post("Save a recipe and photo", WEEK, "new_recipe", data=data | {"photo": photo})
    pk = b.pick(r"\d+", b.location)
    b.get("List, with an own recipe", LIST, "recipes")
    b.get("Photo", RECIPE, "recipe_photo", pk)
    b.get("Edit a recipe", PAGE, "edit_recipe", pk)
    b.post("Save an edit", WEEK, "edit_recipe", pk, data=data | {"lines": _lines(b)})
    b.post("Delete a recipe", PAGE, "remove_recipe", pk)


def import_own(b: Browser) -> None:
    b.get("Import page", PAGE, "import_own")
    b.post("Import one recipe", WEEK, "import_own", data={"upload": recipe_file(b)}, status=200)
    b.post("", None, "remove_recipe", Recipe.objects.filter(owner=b.account.person).latest("pk").pk)


JOURNEYS = (browse, search, recipe, rate, own_recipe, import_own)
