"""A second opinion on allergens and diets, from plain words in the ingredient lines.

It knows nothing of the food table. It finds only the obvious, so it can accuse but not clear.
"""

import re
from functools import cache

_WHEAT = (
    "wheat|flour|bread|breadcrumb|panko|pasta|spaghetti|penne|macaroni|linguine|fusilli|orzo"
    "|tagliatelle|fettuccine|lasagne|lasagna|couscous|bulgur|semolina|spelt|farro|freekeh|seitan"
    "|pitta|pita|naan|baguette|ciabatta|bagel|filo|phyllo|pastry|udon|crouton|soy sauce|bisquick"
)
_NOT_WHEAT = (
    "(rice|corn|chickpea|gram|almond|coconut|buckwheat|potato|tapioca|soya?|teff|millet|sorghum"
    "|cassava|maize|oat|rye|barley|lentil|masa|harina|quinoa) (flour|pasta)"
    "|spaghetti squash|(pasta|spaghetti) sauce|bread and butter pickle"
)
_FISH = (
    "fish|salmon|tuna|cod|haddock|anchovy|anchovies|sardine|mackerel|trout|halibut|tilapia|hake"
    "|sea bass|snapper|herring|pollock|swordfish|catfish|bonito|worcestershire"
)
_CRUSTACEANS = "prawn|shrimp|crab|crabmeat|lobster|crayfish|crawfish|langoustine"
_MOLLUSCS = "mussel|clam|oyster|scallop|squid|calamari|octopus"
_NOT_SEAFOOD = "oyster mushroom|oyster cracker|crab ?apple|(crab|shrimp) boil|(?<=veal )scallop"
_PORK = "pork|bacon|ham|lard|pancetta|prosciutto|chorizo|salami|pepperoni|guanciale|gammon"
_MEAT = f"{_PORK}|beef|veal|lamb|mutton|chicken|turkey|duck|venison|liver|sausage|gelatine?"
_NOT_MEAT = "(turkey|chicken|beef) (bacon|ham|pepperoni|salami)"
_MILK = (
    "milk|buttermilk|butter|cream|cheese|yoghurt|yogurt|ghee|whey|kefir|paneer|parmesan|cheddar"
    "|mozzarella|feta|ricotta|mascarpone|halloumi|pecorino|labneh|quark|skyr|half-and-half"
)
_NOT_MILK = (
    "(coconut|almond|soya?|oat|rice|cashew|peanut|nut|seed|sunflower|apple|cocoa) "
    "(milk|butter|cream|yoghurt|yogurt)|butter (bean|lettuce)|cream of (tartar|coconut|wheat)"
    "|cream[- ]style corn|cream sherry|marshmallow cream|cream soda|bread and butter pickle"
)
_EGGS = "egg|yolk|mayonnaise|meringue|aioli"

# name -> (words that mean it, phrases that only look as if they do)
WORDS = {
    "wheat": (_WHEAT, _NOT_WHEAT),
    "gluten": (
        f"{_WHEAT}|barley|rye|malt|beer",
        f"(?!rye|barley)({_NOT_WHEAT})|(root|ginger) beer|rye whiske?y",
    ),
    "crustaceans": (_CRUSTACEANS, _NOT_SEAFOOD),
    "molluscs": (_MOLLUSCS, _NOT_SEAFOOD),
    "fish": (_FISH, ""),
    "eggs": (_EGGS, "flax egg"),
    "milk": (_MILK, _NOT_MILK),
    "peanuts": ("peanut|groundnut|satay|mixed nut", ""),
    "soy": ("soy|soya|soybean|tofu|tempeh|miso|edamame|tamari|teriyaki|hoisin", ""),
    "tree_nuts": (
        "almond|walnut|pecan|cashew|hazelnut|pistachio|macadamia|brazil nut|mixed nut|marzipan"
        "|praline|nutella|pesto",
        "",
    ),
    "celery": ("celery|celeriac", ""),
    "mustard": ("mustard|dijon", ""),
    "sesame": ("sesame|tahini|hummus|houmous|za'atar|halva|gomasio", ""),
    "sulphites": ("wine|sherry|vermouth|marsala|dried apricot|sultana|balsamic", "rice wine"),
    "lupin": ("lupin|lupini", ""),
    "pescatarian": (_MEAT, "duck sauce|lamb's lettuce"),
    "vegetarian": (
        f"{_MEAT}|{_FISH}|{_CRUSTACEANS}|{_MOLLUSCS}",
        f"{_NOT_SEAFOOD}|duck sauce|lamb's lettuce",
    ),
    "vegan": (
        f"{_MEAT}|{_FISH}|{_CRUSTACEANS}|{_MOLLUSCS}|{_MILK}|{_EGGS}|honey",
        f"{_NOT_SEAFOOD}|{_NOT_MILK}|duck sauce|lamb's lettuce|flax egg|vegetarian worcestershire",
    ),
    "no_pork": (_PORK, _NOT_MEAT),
    "no_alcohol": (
        "wine|beer|rum|vodka|brandy|whiske?y|bourbon|sherry|sake|mirin|liqueur|tequila|marsala",
        "(sherry wine|wine|sherry) vinegar|(root|ginger) beer",
    ),
}
# A line such as "gluten-free pasta" speaks for itself, but only about what it names.
_FREE_FROM = {
    "wheat": "(gluten|wheat)[- ]free",
    "gluten": "gluten[- ]free",
    "milk": "vegan|dairy[- ]free|non-?dairy",
    "eggs": "vegan|egg[- ]free",
    "vegan": "vegan",
    **dict.fromkeys(
        ("vegetarian", "pescatarian", "no_pork", "fish", "molluscs"), "vegan|vegetarian|veggie"
    ),
}


@cache
def accuses(name, line):
    """Whether this ingredient line plainly holds the allergen or breaks the diet."""
    text = line.lower()
    if name not in WORDS or (name in _FREE_FROM and re.search(_FREE_FROM[name], text)):
        return False
    words, look_alikes = WORDS[name]
    if look_alikes:
        text = re.sub(rf"\b(?:{look_alikes})", " ", text)
    return bool(re.search(rf"\b(?:{words})(?:e?s)?\b", text))
