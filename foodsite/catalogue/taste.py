"""How much this person will like each recipe, and why. All three apps ask here."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache
from hashlib import sha256

import numpy as np
from django.utils import timezone

from foodsite.accounts.models import Account, SiteSettings
from foodsite.catalogue import own_history
from foodsite.catalogue.recent import Recent
from foodsite.catalogue.shelf import Built, PersonalShelf
from foodsite.catalogue.training import ItemCollector
from foodsite.recipes.models import Recipe
from foodsite.recommend.data import History, Items, Kind, day_number
from foodsite.recommend.model import SCORERS, TasteModel

_VERBS = {
    Kind.RATED: "rated",
    Kind.LIKED: "picked",
    Kind.COOKED: "cooked",
    Kind.ORDERED: "ordered",
    Kind.KEPT: "kept",
    Kind.EATEN_BEFORE: "have eaten",
}

# Paging and searching ask for the same scores again. They are kept with a digest of the whole
# history, so a new rating still changes the very next page. Each person's are 4 bytes a recipe.
_recent_scores = Recent[tuple[tuple, np.ndarray]](50)


@dataclass(frozen=True)
class TasteReason:
    text: str
    recipe: Recipe | None = None  # one of the person's own dishes, named after the text
    link: str = ""  # what connects that dish to this one


@lru_cache(maxsize=1)
def _model(built: Built) -> TasteModel:
    return TasteModel(built.step("taste"))


class Taste:
    """One person's view of the catalogue, for the length of a request."""

    def __init__(self, person_id: int | None, today: date | None = None, scorer: str = "") -> None:
        self.person_id, self.today = person_id, today or timezone.localdate()
        self.shelf = PersonalShelf(person_id)
        self.model = _model(self.shelf.built)
        self._scorer = scorer

    @classmethod
    def of(cls, account: Account) -> Taste:
        return cls(account.person_id, account.today())

    def prepare(self) -> np.ndarray:
        """Score the history as it stands, which also saves the next request from doing so."""
        return self.scores

    def exclude(self, recipe_ids: Sequence[int]) -> None:
        """Take in exclusions made during this request. They move the scores from the next one."""
        positions = self.shelf.positions(recipe_ids)
        self.excluded[positions[positions >= 0]] = True

    @cached_property
    def scorer(self) -> str:
        chosen = self._scorer or SiteSettings.load().scorer
        return chosen if chosen in SCORERS else "blend"

    @cached_property
    def _extra(self) -> Items | None:
        collector = ItemCollector()
        for recipe in self.shelf.extra:
            collector.add(recipe)
        return collector.items() if self.shelf.extra else None

    @cached_property
    def _rows(self) -> np.ndarray:
        """Recipe id, kind, value and day of each of the person's interactions."""
        return own_history.read(self.person_id or 0, self.shelf.built.build.folder)

    @cached_property
    def history(self) -> History:
        """Everything the person has done up to this moment, by position on the shelf."""
        items = self.shelf.positions(self._rows[:, 0], built=True)
        people = self.shelf.base.arrays["people"]
        row = int(people.searchsorted(self.person_id or 0))
        user = row if row < len(people) and people[row] == self.person_id else None
        kind, value, day = self._rows[items >= 0, 1:].T
        return History(
            items[items >= 0], kind, value, day, day_number(self.today), user, self._extra
        )

    @cached_property
    def scores(self) -> np.ndarray:
        """Higher is better, for every position on the shelf."""
        facts = (self.shelf.overlay, self.scorer, self.today)
        basis = (self.shelf.built.build.folder, *facts, sha256(self._rows.tobytes()).digest())
        kept = _recent_scores.get(self.person_id)
        scores = kept[1] if kept and kept[0] == basis else self._scored()
        _recent_scores.keep(self.person_id, (basis, scores))
        return scores

    def _scored(self) -> np.ndarray:
        scores = self.model.score(self.history, self.scorer)
        if self.shelf.extra:  # an edited recipe keeps what the build knew about it
            extra = slice(self.shelf.base.size, None)
            scores[extra] = scores[self.shelf.positions(self.shelf.column("id")[extra], built=True)]
        scores.flags.writeable = False
        return scores

    def with_kind(self, *kinds: Kind) -> np.ndarray:
        """A mask of the recipes that the person has, say, excluded."""
        positions = self.shelf.positions(self._rows[np.isin(self._rows[:, 1], kinds), 0])
        mask = np.zeros(self.shelf.size, bool)
        mask[positions[positions >= 0]] = True
        return mask

    @cached_property
    def excluded(self) -> np.ndarray:
        return self.with_kind(Kind.EXCLUDED)

    def similarity_to(self, recipe_id: int) -> np.ndarray | None:
        """Content similarity of every recipe to this one, if it is on the shelf."""
        (position,) = self.shelf.positions([recipe_id])
        return None if position < 0 else self.model.similar(int(position), self._extra)

    def reasons(self, recipe_ids: Sequence[int]) -> list[list[TasteReason]]:
        """For each recipe, what drove its score. It never names another person."""
        explained = [
            self.model.explain(self.history, int(position), self.scorer) if position >= 0 else []
            for position in self.shelf.positions(recipe_ids, built=True)
        ]
        ids = self.shelf.column("id")
        own = {int(ids[r.item]) for reasons in explained for r in reasons if r.item is not None}
        dishes = Recipe.objects.only("title").in_bulk(own)
        return [
            [
                self._worded(reason.kind, reason.detail, reason.item, dishes)
                for reason in reasons
                if reason.item is None or int(ids[reason.item]) in dishes
            ]
            for reasons in explained
        ]

    def _worded(
        self, kind: str, detail: str, item: int | None, dishes: dict[int, Recipe]
    ) -> TasteReason:
        if item is None:
            return TasteReason(detail[:1].upper() + detail[1:])
        kinds = self.history.kind[self.history.item == item].tolist()
        verb = next((verb for known, verb in _VERBS.items() if known in kinds), "liked")
        dish = dishes[int(self.shelf.column("id")[item])]
        return TasteReason(f"You {verb}", dish, detail)
