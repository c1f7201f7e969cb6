"""SHARE's four buttons, for one meal or a day's."""

from dataclasses import replace

from foodsite.catalogue.criteria import Criteria
from foodsite.recipes import history
from foodsite.recipes.models import Interaction, Recipe
from foodsite.recipes.wording import listed
from foodsite.recommend.data import Kind
from planner import learning
from planner.actions.edit import Edit, Refused
from planner.models import Choice, Pin
from planner.plan import PLURALS, MealKey, Plan, dishes_of
from planner.ranking import Scarcity
from planner.solver.day import Freedom, Wish
from planner.weeks import Week, coming_weeks

ALTERNATIVES = 3
_SIDE_SLOT = "side"  # what is learned from sides must not count against mains


def keep(edit: Edit, keys: list[MealKey], kept: bool) -> str:
    week, person = edit.week, edit.account.person_id
    keys = [key for key in keys if week.plan[key].dishes and week.plan[key].kept != kept]
    ids = [week.plan[key].dishes[0].recipe_id for key in keys]
    if kept:
        signals = (
            Interaction(person_id=person, recipe_id=pk, kind=Kind.KEPT, date=week.today)
            for pk in ids
        )
        edit.interactions += Interaction.objects.bulk_create(signals)
    else:
        for pk in ids:
            history.forget(person, pk, Kind.KEPT, on=week.today)
    edit.save(week.plan | {key: replace(week.plan[key], kept=kept) for key in keys})
    if not kept:
        return "Unlocked. It may change again."
    return "Kept. We will plan around what you keep, and suggest more of the kind."


def exclude(edit: Edit, keys: list[MealKey], *, side: bool = False) -> str:
    rejected = _reject(edit, Choice.Kind.EXCLUDE, _open(edit.week, keys), side)
    _remove_everywhere(edit, set(rejected), {})
    titles = listed([recipe.title for recipe in rejected.values()])
    return f"{titles} will not be suggested again. {_lesson(edit)}".strip()


def alternatives(week: Week, key: MealKey) -> list[Plan]:
    (key,) = _open(week, [key])
    wish = Wish(Freedom.ALL, banned=frozenset([week.plan[key].dishes[0].recipe_id]))
    days = week.planner.alternatives(week.plan, key, wish, ALTERNATIVES)
    if not days:
        raise Refused(_nothing_left(week.rankings.scarcity(key.slot)))
    return days


def change(edit: Edit, key: MealKey, pick: int | None = None) -> str:
    """Take one of the alternatives: the one with the recipe `pick`, or the best."""
    week = edit.week
    days = alternatives(week, key)
    day = next((d for d in days if pick in (None, d[key].dishes[0].recipe_id)), None)
    if day is None:
        day = _day_with(week, key, pick)
    rejected = _reject(edit, Choice.Kind.CHANGE, [key], side=False)
    week.planner.cupboard.ban(set(rejected))
    edit.solve(week.plan | day, {})
    week.relearn()
    return _changed(edit, rejected)


def _day_with(week: Week, key: MealKey, pick: int | None) -> Plan:
    """A new model may have reordered the offer since it was shown; the pick still holds."""
    mains = week.planner.cupboard.mains(key.slot)
    current = frozenset([week.plan[key].dishes[0].recipe_id])
    wish = Wish(Freedom.ALL, banned=current, only=mains[mains["id"] == pick])
    if days := week.planner.alternatives(week.plan, key, wish, 1):
        return days[0]
    raise Refused("That dish no longer fits here. Please choose again.")


def change_all(edit: Edit, keys: list[MealKey], *, side: bool = False) -> str:
    week = edit.week
    keys = _open(week, keys)
    rejected = _reject(edit, Choice.Kind.CHANGE, keys, side)
    banned = frozenset(rejected)
    wish = (
        Wish(Freedom.SIDE, Freedom.SIDE, banned, needs_side=True)
        if side
        else Wish(Freedom.ALL, banned=banned)
    )
    edit.solve(week.plan, dict.fromkeys(keys, wish))
    for key in keys:
        if not week.plan[key].dishes:
            raise Refused(_nothing_left(week.rankings.scarcity(key.slot)))
    return _changed(edit, rejected)


def filter_meals(edit: Edit, keys: list[MealKey], criteria: Criteria, *, for_good: bool) -> str:
    """Replace with dishes that meet the criteria. A day's meal that has no match stays."""
    week, asked = edit.week, keys
    keys = _open(week, keys)
    if len(keys) > 1:
        keys = [key for key in keys if _has_match(week, key, criteria)]
    if not keys:
        raise Refused(_nothing_left(week.rankings.scarcity(asked[-1].slot, criteria)))
    rejected = _reject(edit, Choice.Kind.EXCLUDE if for_good else Choice.Kind.CHANGE, keys, False)
    edit.choices += [learning.prefer(edit.account, key.slot, criteria, week.today) for key in keys]
    week.relearn()
    wishes = {
        key: Wish(
            Freedom.ALL,
            banned=frozenset(rejected),
            only=week.planner.cupboard.matching(key.slot, criteria),
        )
        for key in keys
    }
    if for_good:
        _remove_everywhere(edit, set(rejected), wishes)
    else:
        edit.solve(week.plan, wishes)
    if not all(week.plan[key].dishes for key in keys):
        raise Refused(_nothing_left(week.rankings.scarcity(keys[-1].slot, criteria)))
    slots = listed([PLURALS[key.slot] for key in keys])
    return f"For a while we will favour {slots} like this: {criteria}."


def _has_match(week: Week, key: MealKey, criteria: Criteria) -> bool:
    shelf = week.rankings.shelf
    others = shelf.column("id") != week.plan[key].dishes[0].recipe_id
    return bool((week.rankings.eligible(key.slot) & criteria.matches(shelf) & others).any())


def _open(week: Week, keys: list[MealKey]) -> list[MealKey]:
    keys = [key for key in keys if week.plan[key].dishes]
    if not keys:
        raise Refused("Nothing is planned there.")
    if not (unlocked := [key for key in keys if not week.plan[key].kept]):
        raise Refused("You have kept this. Unlock it first.")
    return unlocked


def _reject(edit: Edit, kind: str, keys: list[MealKey], side: bool) -> dict[int, Recipe]:
    week, rejected = edit.week, {}
    week.taste.prepare()  # the replacement is the next in the order that the person was shown
    for key in keys:
        dish = week.plan[key].side if side else week.plan[key].main
        if dish is None:
            raise Refused("That meal has no side.")
        recipe = rejected[dish.recipe_id] = week.recipes[dish.recipe_id]
        slot = _SIDE_SLOT if side else key.slot
        edit.choices.append(
            learning.reject(edit.account, kind, slot, recipe, week.taste.shelf, week.today)
        )
    if kind == Choice.Kind.EXCLUDE:
        week.taste.exclude(list(rejected))
    return rejected


def _remove_everywhere(edit: Edit, excluded: set[int], wishes: dict[MealKey, Wish]) -> None:
    """An exclusion is the later word, so it also beats an earlier Keep or pin of that recipe."""
    Pin.objects.filter(account_id=edit.account.pk, recipe__in=excluded).delete()
    others = coming_weeks(edit.account, besides=edit.week, meals__dishes__recipe__in=excluded)
    for week in (edit.week, *others):
        found = [
            (k, d)
            for k, d in dishes_of(week.plan)
            if d.recipe_id in excluded and k.date >= week.today
        ]
        plan, removing = without_dishes(week.plan, [(key, dish.side) for key, dish in found])
        edit.solve(plan, removing | (wishes if week is edit.week else {}), week)


def without_dishes(
    plan: Plan, dishes: list[tuple[MealKey, bool]]
) -> tuple[Plan, dict[MealKey, Wish]]:
    """Take out these mains, or sides where the flag is set, with the wishes that refill them."""
    plan, wishes = dict(plan), {}
    for key, is_side in sorted(dishes, key=lambda dish: not dish[1]):
        meal = plan[key]
        if is_side:
            plan[key] = replace(meal, dishes=meal.dishes[:1])
            wishes[key] = Wish(Freedom.SIDE, Freedom.SIDE if meal.kept else Freedom.ALL)
        else:
            plan[key] = replace(meal, dishes=[], kept=False)
            wishes[key] = Wish(Freedom.ALL)
    return plan, wishes


def _changed(edit: Edit, rejected: dict[int, Recipe]) -> str:
    what = next(iter(rejected.values())).title if len(rejected) == 1 else "Those dishes"
    return f"Changed. {what} may return in a week or so. {_lesson(edit)}".strip()


def _lesson(edit: Edit) -> str:
    choice = edit.choices[-1]
    taught = [
        weight
        for weight in edit.week.weights
        if (weight.kind, weight.slot) == (choice.kind, choice.slot)
        and weight.subject in choice.attributes
    ]
    if not taught or choice.slot == _SIDE_SLOT:
        return ""
    names = listed(learning.strongest_names(taught, edit.account.units), "or")
    return f"Learned: fewer {PLURALS[choice.slot]} {names}."


def _nothing_left(scarcity: Scarcity) -> str:
    other = "other " if scarcity.left else ""
    return f"No {other}{scarcity.slot} fits, because of {scarcity.rule}. Nothing was changed."
