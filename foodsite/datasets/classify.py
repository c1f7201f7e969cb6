"""Work out a recipe's course, slots and cuisine from its title and its author's tags.

The title's head word outranks the tags, which authors tick freely: "steak sauce" is a sauce,
whatever course it is filed under.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import takewhile

Placing = tuple[str, list[str]]


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _singular(word: str) -> str:
    return word[:-2] if word.endswith(("ches", "shes", "oes")) else word.removesuffix("s")


def _heads(text: str) -> frozenset[str]:
    return frozenset(map(_singular, text.split()))


_SAUCES = _heads("""
    sauce gravy marinade dressing vinaigrette rub seasoning glaze frosting icing syrup jam jelly
    preserve marmalade chutney relish butter mayonnaise mayo aioli ketchup mustard paste pesto
    salsa stock broth brine filling topping topper coating batter dough crust mix spice blend
    spread substitute extract oil vinegar starter pickle crouton crumb curd dip guacamole hummus
    tapenade tzatziki raita ganoush ghanoush ganache coulis roux flour gallo creton""")
_DRINKS = _heads("""
    cocktail punch martini margarita sangria mojito daiquiri liqueur lemonade tea coffee latte
    cappuccino mocha cider eggnog soda cooler drink shot colada slush juice cocoa""")
_SWEETS = _heads("""
    cookie brownie blondie cheesecake cupcake fudge candy truffle sorbet cobbler trifle toffee
    brittle shortbread macaroon mousse tiramisu sundae dessert torte coffeecake shortcake donut
    doughnut gingerbread biscotti pavlova meringue""")
_BREADS = _heads("bread roll bun biscuit cornbread breadstick baguette focaccia naan")
_NEVER_MORE_THAN_A_SIDE = _heads("coleslaw slaw stuffing fries tot ring mash brown wedge")
_SIDES = _heads("""
    potato rice bean vegetable veggie carrot cabbage spinach broccoli cauliflower asparagus corn
    mushroom onion tomato squash zucchini pea sprout green fennel beet couscous pilaf polenta
    gratin quinoa yam salad""")
_MAINS = _heads("""
    soup stew chili curry lasagna lasagne sandwich burger wrap chowder pizza taco enchilada
    burrito fajita quesadilla risotto paella jambalaya gumbo goulash stroganoff tagine biryani
    moussaka meatloaf meatball pasta spaghetti linguine fettuccine penne rigatoni ziti macaroni
    carbonara bolognese ravioli tortellini gnocchi ramen pho dal dhal dahl korma panini calzone
    quiche schnitzel souvlaki kebab kabob cassoulet minestrone bisque shakshuka""")
_PROTEINS = _heads("""
    chicken beef pork lamb turkey duck veal venison steak ham sausage chop rib tenderloin brisket
    meat meatball salmon tuna cod tilapia halibut haddock trout catfish fish shrimp prawn scallop
    crab lobster mussel clam seafood tofu tempeh""")
_BREAKFASTS = _heads("""
    pancake waffle omelet omelette oatmeal oat porridge granola muesli scramble egg toast smoothie
    crepe hash strata cereal parfait grit benedict muffin scone bagel frittata""")
_SNACKS = _heads("""
    muffin scone smoothie popcorn nut almond pecan cashew peanut walnut chip bite cracker
    pretzel""")
_LIGHT_MEALS = _heads("sandwich wrap panini sub melt")
_BAKES = _heads("cake pie tart pudding loaf bar square slice crumble crisp")
_SAVOURY = _PROTEINS | _heads("""
    cheese cheddar potato onion tomato spinach vegetable veggie mushroom leek lentil bean egg
    bacon shepherd cottage pot taco tamale pizza spaghetti hamburger cheeseburger savory savoury""")
_WHOLESOME = _heads("granola oat oatmeal muesli energy protein power cereal breakfast snack seed")

_QUALIFIER = re.compile(r"\b(?:with|for|in(?! your)|on|from|over|aka|by|a la|ala|w)\b|[(:]| - ")
_AFTERTHOUGHTS = _words("""
    recipe i ii iii iv oamc ww s k style easy copycat clone ever vegan vegetarian homemade version
    points point pts gift jar""")
_NOT_FOOD = re.compile(
    r"\b(?:dog(?:gie|gy)? (?:treat|biscuit|food|cookie)|cat (?:treat|food)|play ?dough?|soap|"
    r"cleaner|detergent|lotion|scrub|facial|potpourri|bath\b|baby food|bird ?(?:seed|feed|food)|"
    r"shampoo|medicine|pomander)"
)
_UNFINISHED = re.compile(
    r"\b(?:pizza|pie|pastry|bread|cookie|pasta) (?:dough|crust)|\b(?:jar|seasoning) mix"
)

_SAUCE_TAGS = _words("""
    condiments-etc condiment sauce sauces salad-dressings marinades-and-rubs jams-and-preserves
    dips dip spreads""")
_MAIN_TAGS = _words("""
    main-dish main-dishes main mains main-course dinner dinners supper entree one-dish-meal
    hauptspeise hauptgericht plat-principal""")
_HEARTY_TAGS = _words("soups-stews soup soups sandwiches")
_DESSERT_TAGS = _words("desserts dessert cakes candy cookies-and-brownies cookies")
_DRINK_TAGS = _words("beverages beverage drink drinks cocktails")
_SIDE_TAGS = _words("side-dishes side-dish side sides")
_SALAD_AND_BREAD_TAGS = _words("salads salad breads bread")
_SNACK_TAGS = _words("snacks snack")
_STARTER_TAGS = _words("appetizers appetizer starter starters")

_CUISINES = {
    name: name
    for name in _words("""
        japanese chinese korean thai vietnamese indonesian filipino malaysian indian pakistani
        ethiopian moroccan egyptian lebanese turkish greek italian french spanish portuguese german
        austrian swiss polish hungarian russian czech dutch belgian irish swedish danish norwegian
        finnish mexican peruvian brazilian cuban caribbean british american canadian australian""")
} | {
    "english": "british", "scottish": "british", "welsh": "british", "szechuan": "chinese",
    "cantonese": "chinese", "iranian-persian": "persian", "south-african": "south african",
}  # fmt: skip


@dataclass(slots=True)
class _Clues:
    head: str  # the last word before "with" or "for"
    name: set[str]  # all the words before it
    after_and: set[str]  # those of them that follow the last "and"
    words: set[str]
    tags: set[str]

    def is_served_with_its_head(self) -> bool:
        """ "Steak and gravy" is; "beef and pork marinade" is not."""
        filling = _PROTEINS | _MAINS
        return bool(self.name & filling) and not self.after_and & filling

    def tagged(self, *groups: frozenset[str]) -> bool:
        return any(not self.tags.isdisjoint(group) for group in groups)


def course_and_slots(title: str, tags: Collection[str]) -> Placing:
    title = title.casefold()
    if _NOT_FOOD.search(title):
        return "other", []
    if (part := _UNFINISHED.search(title)) and not _is_part_of_a_dish(title, part.start()):
        return "sauce", []
    name = re.findall(r"[a-z]+", _QUALIFIER.split(title, maxsplit=1)[0] or title)
    head = next((word for word in reversed(name) if word not in _AFTERTHOUGHTS), "")
    words = set(map(_singular, re.findall(r"[a-z]+", title)))
    name = list(map(_singular, name))
    after_and = set(takewhile("and".__ne__, reversed(name)))
    clues = _Clues(_singular(head), set(name), after_and, words, set(tags))
    return _no_meal(clues) or _breakfast(clues) or _by_tags(clues) or _by_title(clues)


def _is_part_of_a_dish(title: str, at: int) -> bool:
    """As in "quiche with a pie crust" and "pizza dough calzones"."""
    words = set(map(_singular, re.findall(r"[a-z]+", title))) - {"pizza", "pasta"}
    return bool(words & (_PROTEINS | _MAINS)) or bool(re.search(r"\b(?:with|on)\b", title[:at]))


def _no_meal(dish: _Clues) -> Placing | None:
    main, protein = dish.tagged(_MAIN_TAGS), bool(dish.name & _PROTEINS)
    if dish.head == "mix" and dish.name & {"trail", "snack", "party"}:
        return "snack", ["snack"]
    if "sauce" in dish.name and not protein and (dish.tagged(_SAUCE_TAGS) or not main):
        return "sauce", []
    # A main dish may be named "meatballs and gravy" or "cabbage rolls".
    if dish.head in _SAUCES and not (main and dish.is_served_with_its_head()):
        return "sauce", []
    if dish.head in _DRINKS:
        return "drink", []
    if dish.head in _SWEETS:
        return "dessert", []
    filled_roll = main and dish.head == "roll" and "breads" not in dish.tags
    if dish.head in _BREADS and not (filled_roll or (main and protein)):
        return "side", []
    if dish.head in _NEVER_MORE_THAN_A_SIDE and not (main and protein and "and" in dish.name):
        return "side", []
    if dish.head in _BAKES and not dish.words & _SAVOURY:
        if dish.head in ("bar", "slice", "square") and dish.name & _WHOLESOME:
            return "snack", ["snack"]
        if not main or dish.head in ("cake", "pudding") or dish.tagged(_DESSERT_TAGS):
            return ("side" if dish.tagged(_SIDE_TAGS) else "dessert"), []
    return None


def _breakfast(dish: _Clues) -> Placing | None:
    elsewhere = dish.tagged(_MAIN_TAGS, _DESSERT_TAGS, _STARTER_TAGS, _SIDE_TAGS, _SAUCE_TAGS)
    if "breakfast" in dish.tags or "breakfast" in dish.name:
        plain = not (elsewhere or dish.tagged(_DRINK_TAGS, _SALAD_AND_BREAD_TAGS))
        hearty = dish.tagged(_MAIN_TAGS) and dish.head in ("casserole", "burrito")
        if dish.head in ("bacon", "sausage", "pattie", "potato") and "and" not in dish.words:
            return ("side", []) if plain else None
        found = dish.head in _BREAKFASTS or plain or hearty
    else:
        found = dish.head in _BREAKFASTS and not elsewhere
    if not found:
        return None
    also = ["snack"] if dish.head in _SNACKS else ["lunch"] if dish.head == "frittata" else []
    return "breakfast", ["breakfast", *also]


def _main(dish: _Clues) -> Placing:
    return "main", ["lunch"] if dish.head in _LIGHT_MEALS else ["lunch", "dinner"]


def _by_tags(dish: _Clues) -> Placing | None:
    snack = ["snack"] if dish.head in _SNACKS else []
    if dish.tagged(_DESSERT_TAGS):
        return "dessert", snack
    if dish.tagged(_DRINK_TAGS):
        return "drink", snack
    filling = bool(dish.words & (_PROTEINS | _MAINS)) or "stuffed" in dish.words
    if dish.tagged(_SIDE_TAGS) and not filling:
        return "side", []
    if dish.tagged(_MAIN_TAGS, _HEARTY_TAGS) and not (snack and not filling):
        return _main(dish)
    if dish.tagged(_SAUCE_TAGS):
        return "sauce", []
    if snack or (dish.tagged(_SNACK_TAGS) and dish.head not in _MAINS):
        return "snack", ["snack"]
    if dish.tagged(_STARTER_TAGS):
        return "snack", []
    if dish.tagged(_SIDE_TAGS) or "breads" in dish.tags:
        return "side", []
    if dish.head == "salad":
        return ("main", ["lunch"]) if filling else ("side", [])
    return (
        ("main", ["lunch"])
        if "lunch" in dish.tags and filling and dish.head not in _MAINS
        else None
    )


def _by_title(dish: _Clues) -> Placing:
    if dish.name & (_MAINS | _PROTEINS) or "stuffed" in dish.name:
        return _main(dish)
    if dish.head in _SIDES or dish.tagged(_SALAD_AND_BREAD_TAGS):
        return "side", []
    return "other", []


def cuisine_of(tags: Collection[str]) -> str:
    found = [_CUISINES[tag] for tag in tags if tag in _CUISINES]
    # Food.com tags much of its foreign food "american" as well.
    return next((name for name in found if name != "american"), found[0] if found else "")
