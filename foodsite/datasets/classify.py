"""Work out a recipe's course, slots and cuisine from its title and its author's tags."""

import re
from collections.abc import Collection


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# What a title is, by its last word before "with" or "for": "steak sauce" is a sauce.
_BY_HEAD_WORD = {
    "sauce": _words(
        """sauce gravy marinade dressing vinaigrette rub seasoning glaze frosting icing syrup jam
        jelly preserve marmalade chutney relish butter mayonnaise mayo aioli ketchup mustard paste
        pesto salsa stock broth brine filling topping coating batter dough crust mix spice blend
        spread substitute extract oil vinegar starter pickle crouton crumb curd"""
    ),
    "drink": _words(
        """cocktail punch martini margarita sangria mojito daiquiri liqueur lemonade tea coffee
        latte cappuccino mocha cider eggnog soda cooler drink shot colada slush juice cocoa"""
    ),
    "dessert": _words(
        """cookie brownie blondie cheesecake cupcake fudge candy truffle sorbet cobbler trifle
        toffee brittle shortbread macaroon mousse tiramisu sundae dessert torte"""
    ),
    "side": _words("bread roll bun biscuit cornbread breadstick baguette coleslaw slaw stuffing"),
}
_BREAKFAST_DISHES = _words(
    """pancake waffle omelet omelette frittata oatmeal oat porridge granola muesli scramble egg
    toast smoothie crepe hash strata cereal parfait grit benedict muffin scone bagel"""
)
_MEAL_DISHES = _words(
    "soup stew chili curry casserole lasagna sandwich burger wrap chowder pizza taco enchilada"
)
_SNACK_DISHES = _words("muffin scone bar smoothie popcorn hummus nut almond chip bite cracker")
_LIGHT_MEALS = _words("sandwich wrap panini sub melt")
_QUALIFIER = re.compile(r"\b(?:with|for|in|on|from|over|aka|a la|w)\b|[(:]| - ")
_AFTERTHOUGHTS = _words("recipe i ii iii iv oamc ww s")
_NOT_FOR_PEOPLE = re.compile(
    r"\b(?:dog(?:gie|gy)? (?:treat|biscuit|food|cookie)|cat (?:treat|food)|play ?dough?|soap|"
    r"cleaner|detergent|lotion|scrub|facial|potpourri|bath|baby food|suet|bird|how to)"
)

_SAUCE_TAGS = _words("condiments-etc sauces salad-dressings marinades-and-rubs jams-and-preserves")
_MAIN_TAGS = _words("main-dish main mains main-course dinner entree one-dish-meal")
_HEARTY_TAGS = _words("soups-stews soup soups sandwiches")
_DESSERT_TAGS = _words("desserts dessert cakes candy cookies-and-brownies")
_DRINK_TAGS = _words("beverages beverage drink drinks cocktails")
_SIDE_TAGS = _words("side-dishes side-dish side sides salads salad breads bread")
_SNACK_TAGS = _words("snacks snack")
_STARTER_TAGS = _words("appetizers appetizer starter")

_CUISINES = {
    name: name
    for name in ["japanese", "chinese", "korean", "thai", "vietnamese", "indonesian", "filipino", "malaysian", "indian", "pakistani", "ethiopian", "moroccan", "egyptian", "lebanese", "turkish", "greek", "italian", "french", "spanish", "portuguese", "german", "austrian", "swiss", "polish", "hungarian", "russian", "czech", "dutch", "belgian", "irish", "swedish", "danish", "norwegian", "finnish", "mexican", "peruvian", "brazilian", "cuban", "caribbean", "british", "american", "canadian", "australian"]
} | {
    "english": "british", "scottish": "british", "welsh": "british", "szechuan": "chinese",
    "cantonese": "chinese", "iranian-persian": "persian", "south-african": "south african",
}  # fmt: skip


def course_and_slots(title: str, tags: Collection[str]) -> tuple[str, list[str]]:
    title, tagged = title.casefold(), set(tags)
    if _NOT_FOR_PEOPLE.search(title):
        return "other", []
    head = _head_word(title)
    main = bool(tagged & _MAIN_TAGS)
    for course, heads in _BY_HEAD_WORD.items():
        # A main dish may be named "egg rolls" or "meatballs and gravy"; a mere sauce may not.
        whole_dish = main and (course == "side" or (course == "sauce" and " and " in title))
        if head in heads and not whole_dish:
            return course, []
    return _by_tags(head, tagged, main)


def _by_tags(head: str, tagged: set[str], main: bool) -> tuple[str, list[str]]:
    sweet = bool(tagged & _DESSERT_TAGS)
    snack = ["snack"] if head in _SNACK_DISHES else []
    if head in _BREAKFAST_DISHES and not (main or sweet or tagged & (_STARTER_TAGS | _SIDE_TAGS)):
        return "breakfast", ["breakfast", *snack]
    if "breakfast" in tagged and not tagged & _SAUCE_TAGS and head != "cake":
        plain = not (main or sweet or tagged & (_DRINK_TAGS | _SIDE_TAGS | _STARTER_TAGS))
        if head in _BREAKFAST_DISHES or plain or (main and head in ("casserole", "burrito")):
            return "breakfast", ["breakfast", *snack]
    if sweet:
        return "dessert", snack
    if tagged & _DRINK_TAGS:
        return "drink", snack
    if main or tagged & _HEARTY_TAGS or (head in _MEAL_DISHES and not tagged & _SIDE_TAGS):
        return "main", ["lunch"] if head in _LIGHT_MEALS else ["lunch", "dinner"]
    if tagged & _SAUCE_TAGS:
        return "sauce", []
    if snack or (tagged & _SNACK_TAGS and head != "dip"):
        return "snack", ["snack"]
    if "lunch" in tagged and "side-dishes" not in tagged and not tagged & _STARTER_TAGS:
        return ("side", []) if "breads" in tagged else ("main", ["lunch"])
    if tagged & _SIDE_TAGS:
        return "side", []
    return ("snack" if tagged & _STARTER_TAGS else "other"), []


def _head_word(title: str) -> str:
    words = re.findall(r"[a-z]+", _QUALIFIER.split(title, maxsplit=1)[0] or title)
    head = next((word for word in reversed(words) if word not in _AFTERTHOUGHTS), "")
    return head[:-2] if head.endswith(("ches", "shes")) else head.removesuffix("s")


def cuisine_of(tags: Collection[str]) -> str:
    found = [_CUISINES[tag] for tag in tags if tag in _CUISINES]
    # Food.com tags much of its foreign food "american" as well.
    return next((name for name in found if name != "american"), found[0] if found else "")
