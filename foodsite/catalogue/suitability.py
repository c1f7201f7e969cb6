"""Which recipes suit these eaters. Every suggestion on the site passes through here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from foodsite.accounts.health.bars import Bars
from foodsite.catalogue.avoiding import tokens_to_avoid
from foodsite.catalogue.columns import Columns, bits
from foodsite.catalogue.shelf import Shelf
from foodsite.foods.vocabulary import ALLERGENS, DIETS, RECIPE_FLAGS
from foodsite.recipes.models import Dataset, Recipe
from foodsite.recipes.wording import listed, spoken

# A dish this light fits a low-carb day whatever its share of energy: a green salad, say.
LOW_CARB_SERVING_G = 12


@dataclass(frozen=True)
class Bar:
    kind: str  # allergen, avoided, diet, flag, unchecked, abridged, amounts
    name: str = ""

    def __str__(self) -> str:
        """The rule, as in "cut by ..."."""
        return {
            "allergen": f"the allergy to {spoken(self.name)}",
            "avoided": f"avoiding {spoken(self.name)}",
            "diet": f"the {spoken(self.name)} diet",
            "flag": f"the rule against {spoken(self.name)}",
            "unchecked": "ingredients that we could not check",
            "abridged": "ingredient lists too short to check for allergies",
            "amounts": "leaving out recipes without amounts",
        }[self.kind]


def barred(shelf: Shelf, bars: Bars, slot: str | None = None) -> Iterator[tuple[Bar, np.ndarray]]:
    """Each rule, with the recipes that it bars."""
    checked = shelf.column("checked")
    for name in sorted(bars.allergens):
        yield Bar("allergen", name), shelf.column("allergens") & bits([name], ALLERGENS) != 0
    for name in sorted(bars.avoided):
        yield Bar("avoided", name), shelf.having_any(tokens_to_avoid(name))
    for name in sorted(bars.diets):
        outside = shelf.column("diets") & bits([name], DIETS) == 0
        if name == "low_carb":
            outside &= ~(shelf.nutrient("carb_g") <= LOW_CARB_SERVING_G)
        yield Bar("diet", name), outside & checked
    for name in sorted(bars.flags | (bars.snack_flags if slot == "snack" else set())):
        yield Bar("flag", name), shelf.column("flags") & bits([name], RECIPE_FLAGS) != 0
    if bars.needs_checked or (slot == "snack" and bars.snack_flags):
        yield Bar("unchecked"), ~checked
    if bars.has_allergy and not bars.allow_abridged:
        yield Bar("abridged"), shelf.in_datasets(d for d in shelf.datasets if d.abridged)
    if bars.need_amounts:
        yield Bar("amounts"), ~shelf.column("has_amounts")


def suitable(shelf: Shelf, bars: Bars, slot: str | None = None) -> np.ndarray:
    """A shortlist from arrays. Pass what is chosen from it through `conflicts`."""
    mask = shelf.available.copy()
    for _, cut in barred(shelf, bars, slot):
        mask &= ~cut
    return mask


def shelf_of(recipes: Sequence[Recipe], datasets: list[Dataset] | None = None) -> Shelf:
    """Just these rows, as they are now, in the order given."""
    shelf = Shelf(Columns.of(recipes, searchable=False))
    if datasets is not None:
        shelf.datasets = datasets
    return shelf


def conflicts(rows: Shelf, bars: Bars, slot: str | None = None) -> list[list[Bar]]:
    """For each recipe of `shelf_of`, the rules that bar it."""
    found: list[list[Bar]] = [[] for _ in range(rows.size)]
    for bar, cut in barred(rows, bars, slot):
        for at in np.flatnonzero(cut):
            found[at].append(bar)
    return found


def describe(bar: Bar, recipe: Recipe) -> str:
    """A conflict in words for the recipe's reader, naming the food where there is one."""
    if bar.kind == "allergen":
        sources = [(food, how) for name, food, how in recipe.allergen_sources if name == bar.name]
        verb = "Contains" if any(how == "contains" for _, how in sources) else "May contain"
        foods = listed(list(dict.fromkeys(food for food, _ in sources)))
        return f"{verb} {spoken(bar.name)}" + (f" ({foods})" if foods else "")
    return {
        "avoided": f"Has or may have {spoken(bar.name)}",
        "diet": f"Does not fit “{spoken(bar.name)}”",
        "flag": f"Has {spoken(bar.name)}",
        "unchecked": "Not checked: we do not understand every ingredient",
        "abridged": "Not fully checked: its ingredient list may be incomplete",
        "amounts": "Gives no amounts",
    }[bar.kind]
