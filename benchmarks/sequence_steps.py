"""What a generated household does to its plan, through the actions behind the buttons."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, timedelta
from random import Random
from typing import Any

from benchmarks import households
from foodsite.accounts.health.profile import CONDITIONS
from foodsite.accounts.models import Account, Eater
from foodsite.accounts.signals import household_changed
from foodsite.foods.vocabulary import ALLERGENS, DIETS, SLOTS
from foodsite.recipes.models import Recipe
from planner.actions import arranging, buttons
from planner.actions.edit import Edit, Refused, editing, undo
from planner.forms import FilterForm
from planner.plan import MealKey
from tests.planner import checker
from tests.planner.checker import Fault
from tests.planner.checker_rows import Book, read_eaters, read_plan

_FILTERS = (
    {"any_of": "soup or salad"},
    {"with_foods": "carrot"},
    {"without_foods": "onion"},
    {"most_minutes": 20},
    {"kcal_max": 450, "protein_g_min": 15},
    {"sodium_mg_max": 300, "most_minutes": 45},
)


@dataclass
class Step:
    """What one action was entitled to do, and what it got wrong by its own standard."""

    may_move: set[MealKey] = field(default_factory=set)
    faults: list[Fault] = field(default_factory=list)


class Steps:
    """Keeps its own record of what was excluded and accepted, to judge the site's by."""

    ODDS = {
        "keep": 5, "exclude": 5, "change": 5, "filter": 4, "undo": 3, "place": 2, "pin": 1,
        "move": 2, "skip": 2, "shift": 2, "seat": 2, "plan_again": 1, "next_week": 1,
        "new_bar": 4, "new_eater": 1, "eater_leaves": 2, "days_pass": 3,
    }  # fmt: skip

    def __init__(
        self, account_id: int, today: date, random: Random, book: Book, recipe_ids: list[int]
    ) -> None:
        self.account_id, self.today, self.random = account_id, today, random
        self.book, self.recipe_ids = book, recipe_ids
        self.eaters = read_eaters(account_id)
        self.allow_abridged = self.account().allow_abridged
        self.plan: dict[Any, Any] = {}
        self.excluded: set[int] = set()
        self.placed_though_excluded: set[int] = set()
        self.accepted: set[Fault] = set()
        self.undos: list[tuple[int, set[int]]] = []  # with what was excluded beforehand
        self.log: list[str] = []

    def account(self) -> Account:
        """As a new request would load it."""
        return Account.objects.get(pk=self.account_id)

    def bar_faults(self, recipe: checker.Recipe, slot: str) -> list[Fault]:
        return checker.bar_faults(recipe, slot, self.eaters, self.allow_abridged)

    def _do(self, day: date, action: Callable[..., str], *args: Any, **options: Any) -> str:
        self.log.append(f"{action.__name__}{args or (day,)} {options or ''}")
        with editing(self.account(), day) as edit:
            said = action(edit, *args, **options)
        self._done(edit)
        return said

    def _done(self, edit: Edit) -> None:
        if edit.undo_id:
            self.undos.append((edit.undo_id, set(self.excluded)))
        self.plan = read_plan(self.account_id, self.book)

    def _meal(self, since: date | None = None) -> MealKey:
        keys = sorted(key for key in self.plan if key[0] >= (since or self.today))
        if not keys:
            raise Refused
        # Choices gather on a few meals, as a person's do, so that actions meet each other.
        return MealKey(*keys[int(len(keys) * self.random.random() ** 2)])

    def _meal_or_day(self) -> list[MealKey]:
        key = self._meal()
        day = [MealKey(key.date, slot) for slot in SLOTS if (key.date, slot) in self.plan]
        return day if self.random.random() < 0.2 else [key]

    def _open(self, keys: list[MealKey], at: int = 0) -> dict[MealKey, checker.Recipe]:
        meals = {key: self.plan[key] for key in keys if not self.plan[key].kept}
        return {key: meal.recipes[at] for key, meal in meals.items() if len(meal.dishes) > at}

    def _holding(self, is_unwanted: Callable[[checker.Recipe, str], object]) -> set[MealKey]:
        return {key for key, d in checker.dishes(self.plan) if is_unwanted(d.recipe, key[1])}

    def _exclude(self, recipes: set[int], before: dict[Any, Any]) -> Step:
        self.excluded |= recipes
        self.placed_though_excluded -= recipes
        found = checker.dishes(before)
        return Step({k for k, d in found if d.recipe.id in recipes and k[0] >= self.today})

    def plan_week(self) -> Step:
        self._do(self.today, arranging.plan_week)
        return Step()

    def plan_again(self) -> Step:
        self._do(self.today, arranging.plan_week, again=True)
        return Step()

    def next_week(self) -> Step:
        self._do(self.today + timedelta(days=7), arranging.plan_week)
        return Step()

    def keep(self) -> Step:
        keys = self._meal_or_day()
        self._do(keys[0].date, buttons.keep, keys, self.random.random() < 0.9)
        return Step()

    def exclude(self) -> Step:
        keys, before = self._meal_or_day(), self.plan
        side = len(keys) == 1 and self.random.random() < 0.2
        rejected = self._open(keys, side)
        self._do(keys[0].date, buttons.exclude, keys, side=side)
        return self._exclude({recipe.id for recipe in rejected.values()}, before)

    def change(self) -> Step:
        keys = self._meal_or_day()
        side = len(keys) == 1 and self.random.random() < 0.2
        rejected = self._open(keys, side)
        if side or len(keys) > 1:
            self._do(keys[0].date, buttons.change_all, keys, side=side)
        else:
            self._do(keys[0].date, buttons.change, keys[0])
        stayed = [key for key, recipe in rejected.items() if recipe in self.plan[key].recipes]
        return Step(faults=[Fault("not changed", str(key)) for key in stayed])

    def filter(self) -> Step:
        key, before = self._meal(), self.plan
        asked, for_good = self.random.choice(_FILTERS), self.random.random() < 0.3
        form, rejected = FilterForm(asked), self._open([key])
        assert form.is_valid(), form.errors
        self._do(key.date, buttons.filter_meals, [key], form.criteria(), for_good=for_good)
        step = self._exclude({rejected[key].id} if for_good else set(), before)
        step.faults += checker.filter_faults(self.plan[key].recipes[0], asked)
        return step

    def undo(self) -> Step:
        if not self.undos:
            raise Refused
        self.log.append("undo")
        pk, excluded = self.undos[-1]
        changed = undo(self.account(), pk)
        self.undos.pop()
        self.excluded, self.plan = excluded, read_plan(self.account_id, self.book)
        return Step(set(changed))

    def place(self) -> Step:
        day = self.today + timedelta(days=self.random.randrange(8))
        key = MealKey(day, self.random.choice(SLOTS))
        pk = self.random.choice(self.recipe_ids)
        said = self._do(day, arranging.place, key, Recipe.objects.get(pk=pk))
        conflicts = self.bar_faults(self.book.read([pk])[pk], key.slot)
        self.accepted.update(conflicts)
        self.placed_though_excluded.add(pk)
        silent = [] if "Take care" in said else conflicts
        return Step(faults=[Fault(f"no warning: {kind}", detail) for kind, detail in silent])

    def pin(self) -> Step:
        key = self._meal()
        self._do(key.date, arranging.pin, key)
        return Step()

    def move(self) -> Step:
        key = self._meal()
        day = key.date + timedelta(days=self.random.choice([-2, -1, 1, 2, 3, 4]))
        slots = ["lunch", "dinner"] if key.slot in ("lunch", "dinner") else [key.slot]
        self._do(key.date, arranging.move, key, MealKey(day, self.random.choice(slots)))
        return Step({key})

    def skip(self) -> Step:
        key = self._meal()
        self._do(key.date, arranging.skip, key, not self.plan[key].skipped)
        return Step()

    def shift(self) -> Step:
        key = self._meal(since=self.today - timedelta(days=1))
        self._do(key.date, arranging.shift, key)
        return Step({key})

    def seat(self) -> Step:
        key, everyone = self._meal(), list(self.eaters)
        eating = set(self.random.sample(everyone, self.random.randint(1, len(everyone))))
        self._do(key.date, arranging.seat, key, eating, every_week=self.random.random() < 0.3)
        return Step()

    def new_bar(self) -> Step:
        kinds = [("allergens", ALLERGENS), ("diets", DIETS), ("avoided", households.AVOIDED)]
        ((name, known),) = self.random.choices(
            [*kinds, ("conditions", [*CONDITIONS])], [4, 1, 1, 1]
        )
        pk, added = self.random.choice(list(self.eaters)), self.random.choice(known)
        self.log.append(f"{name} += {added}")
        held = sorted({*getattr(self.eaters[pk], name), added})
        Eater.objects.filter(pk=pk).update(**{name: held})
        return self._household_changed()

    def new_eater(self) -> Step:
        fields = households.eater(self.random, child=self.random.random() < 0.5)
        self.log.append(f"new eater {fields}")
        Eater.objects.create(account_id=self.account_id, name=f"N{len(self.log)}", **fields)
        return self._household_changed()

    def eater_leaves(self) -> Step:
        if len(self.eaters) == 1:
            raise Refused
        pk = self.random.choice(list(self.eaters))
        self.log.append(f"{self.eaters[pk].name} leaves")
        Eater.objects.filter(pk=pk).delete()
        return self._household_changed()

    def _household_changed(self) -> Step:
        before, self.eaters = self.eaters, read_eaters(self.account_id)
        may_move = self._holding(self.bar_faults)
        if self._is_stricter_than_checked(before):
            may_move = set(self.plan)
        household_changed.send(Eater, account=self.account())
        self.undos.clear()
        self.plan = read_plan(self.account_id, self.book)
        return Step({key for key in may_move if key[0] >= self.today})

    def _is_stricter_than_checked(self, before: dict[int, Any]) -> bool:
        """The site also bars high-carbohydrate dishes for low carb, and for a condition, an avoided
        food or a newcomer it may bar abridged and unchecked recipes. The checker asks for less."""
        return any(
            pk not in before
            or eater.conditions != before[pk].conditions
            or eater.avoided != before[pk].avoided
            or ("low_carb" in eater.diets and "low_carb" not in before[pk].diets)
            for pk, eater in self.eaters.items()
        )

    def days_pass(self) -> Step:
        self.today += timedelta(days=self.random.randint(1, 3))
        self.log.append(f"today is {self.today}")
        return Step()
