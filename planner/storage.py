"""Between a plan in memory and its rows."""

from datetime import date

from foodsite.accounts.models import Account
from foodsite.recipes import bulk
from planner.models import Day, Dish, Meal, Portion
from planner.plan import MealKey, Plan, PlannedDish, PlannedMeal, dishes_of


def load_plan(account: Account, first: date, last: date) -> Plan:
    meals = Meal.objects.filter(day__account_id=account.pk, day__date__range=(first, last))
    keys: dict[int, MealKey] = {}
    plan: Plan = {}
    fields = meals.values_list("pk", "day__date", "slot", "kept", "skipped", "absent")
    for pk, day, slot, kept, skipped, absent in fields:
        keys[pk] = MealKey(day, slot)
        plan[keys[pk]] = PlannedMeal([], kept, skipped, absent)
    rows = Dish.objects.filter(meal__in=keys).order_by("side").values_list(
        "pk", "meal", "recipe", "side", "leftover_of", "placed", "why",
        "portions__eater", "portions__servings",
    )  # fmt: skip
    dishes: dict[int, PlannedDish] = {}
    for pk, meal, recipe, side, pot, placed, why, eater, servings in rows:
        if pk not in dishes:
            source = (keys.get(pot) or _key_of(pot)) if pot else None
            dishes[pk] = PlannedDish(recipe, {}, side, source, placed, why)
            plan[keys[meal]].dishes.append(dishes[pk])
        if eater is not None:
            dishes[pk].portions[eater] = servings
    return dict(sorted(plan.items(), key=lambda item: item[0].order))


def _key_of(meal_id: int) -> MealKey:
    """For a pot cooked before the range, as when the week's first day has been changed."""
    return MealKey(*Meal.objects.values_list("day__date", "slot").get(pk=meal_id))


def save_meals(account: Account, changed: Plan) -> None:
    """Call inside a transaction. Meal rows last, since leftovers point at them."""
    if not changed:
        return
    pots = {dish.leftover_of for _, dish in dishes_of(changed) if dish.leftover_of}
    ids = _meal_ids(account, changed.keys() | pots)
    states = {
        ids[key]: {"kept": meal.kept, "skipped": meal.skipped, "absent": meal.absent}
        for key, meal in changed.items()
    }
    bulk.update(Meal, states)
    Dish.objects.filter(meal__in=states).only("pk").delete()
    planned = list(dishes_of(changed))
    rows = Dish.objects.bulk_create(
        Dish(
            meal_id=ids[key],
            recipe_id=dish.recipe_id,
            side=dish.side,
            leftover_of_id=ids[dish.leftover_of] if dish.leftover_of else None,
            placed=dish.placed,
            why=dish.why,
        )
        for key, dish in planned
    )
    portions = (
        (row.pk, eater, servings)
        for row, (_, dish) in zip(rows, planned, strict=True)
        for eater, servings in dish.portions.items()
    )
    bulk.insert(Portion, ("dish_id", "eater_id", "servings"), portions)


def delete_meals(account: Account, keys: list[MealKey]) -> None:
    if keys:
        ids = _meal_ids(account, set(keys))
        Meal.objects.filter(pk__in=[ids[key] for key in keys]).delete()
        Day.objects.filter(account_id=account.pk, meals=None).delete()


def _meal_ids(account: Account, keys: set[MealKey]) -> dict[MealKey, int]:
    dates = {key.date for key in keys}
    rows = Day.objects.filter(account_id=account.pk, date__in=dates)
    days, ids = {}, {}
    for day_id, day, slot, meal_id in rows.values_list("pk", "date", "meals__slot", "meals"):
        days[day], ids[MealKey(day, slot)] = day_id, meal_id
    new_days = [Day(account_id=account.pk, date=day) for day in sorted(dates - days.keys())]
    days |= {day.date: day.pk for day in Day.objects.bulk_create(new_days)}
    missing = sorted(keys - ids.keys())
    meals = Meal.objects.bulk_create(Meal(day_id=days[key.date], slot=key.slot) for key in missing)
    return ids | {key: meal.pk for key, meal in zip(missing, meals, strict=True)}
