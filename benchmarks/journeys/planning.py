from datetime import date, timedelta

from benchmarks.browsing import Browser
from benchmarks.journeys import MEAL, PAGE, WEEK
from foodsite.foods.vocabulary import SLOTS
from planner.models import Pin, Routine
from planner.views.acting import meal_keys, stamp
from planner.weeks import Week

DONE = 'id="undo"'  # a refusal also answers 200, but offers nothing to undo
_FILTERS = (
    {"with_foods": "chicken"}, {"with_foods": "rice"}, {"any_of": "soup or pasta"},
    {"most_minutes": 30}, {"without_foods": "onion"}, {"protein_g_min": 20},
)  # fmt: skip
_ROUTINE = {"cook_less": "True", "cooking_nights": 4, "slots": SLOTS, "use_up_perishables": "on"}


def seen(b: Browser, day: date, slot: str) -> dict[str, str]:
    """What the page's form would send to show that it is not stale."""
    week = Week(b.account, day)
    return {"seen": stamp(week, meal_keys(week, day, slot))}


def _press(b: Browser, label: str, budget: int, name: str, day: date, slot: str, **data) -> str:
    data |= seen(b, day, slot)
    return b.post(label, budget, name, day, slot, data=data, htmx=True, shows=DONE)


def _undo(b: Browser, day: date, answer: str, label: str = "") -> None:
    b.post(label, MEAL, "undo", day, b.pick(r"/undo/(\d+)/", answer), htmx=True, shows="Undone")


def plan(b: Browser) -> None:
    later = b.today + timedelta(days=7)
    b.post("Plan a week", WEEK, "plan_week", later)
    b.post("Plan a week again", WEEK, "plan_week", b.today, data={"again": ""})
    b.account.days.filter(date__gte=later).delete()


def week(b: Browser) -> None:
    b.get("Week", PAGE, "week", b.any_day(), shows='class="meal')
    b.get("Home", PAGE, "home")
    b.get("Week's summary", MEAL, "week_summary", b.today, htmx=True)


def sheets(b: Browser) -> None:
    b.get("Day's targets", MEAL, "day_targets", b.any_day(), htmx=True)
    for label, name in (
        ("Why this meal?", "why"),
        ("More sheet", "more"),
        ("Filter sheet", "filter"),
    ):
        b.get(label, MEAL, name, b.any_day(), b.chance.choice(SLOTS), htmx=True)


def change(b: Browser, slots: tuple[str, ...] = SLOTS) -> None:
    day, slot = b.any_day(), b.chance.choice(slots)
    sheet = b.get("Change sheet", MEAL, "change", day, slot, htmx=True)
    data = {name: b.pick(f'name="{name}" value="([^"]*)"', sheet) for name in ("pick", "seen")}
    b.post("Change a meal", MEAL, "change", day, slot, data=data, htmx=True, shows=DONE)


def exclude(b: Browser) -> None:
    day = b.any_day()
    _undo(b, day, _press(b, "Exclude a meal", MEAL, "exclude", day, b.chance.choice(SLOTS)), "Undo")


def filter_meal(b: Browser) -> None:
    _press(b, "Filter a meal", MEAL, "filter", b.any_day(), "dinner", **b.chance.choice(_FILTERS))


def keep(b: Browser) -> None:
    for label, slot in (("Keep a meal", b.chance.choice(SLOTS)), ("Keep a day", "day")):
        day = b.any_day()
        _undo(b, day, _press(b, label, MEAL, "keep", day, slot))


def whole_day(b: Browser) -> None:
    _press(b, "Change a day", WEEK, "change", b.any_day(), "day")
    _press(b, "Exclude a day", WEEK, "exclude", b.any_day(), "day")
    _press(b, "Filter a day", WEEK, "filter", b.any_day(), "day", without_foods="onion")


def arrange(b: Browser) -> None:
    day = b.today + timedelta(days=b.chance.randrange(5))
    _undo(b, day, _press(b, "Eating out", MEAL, "skip", day, "dinner"))
    _undo(b, day, _press(b, "Shift the week", WEEK, "shift", day, "dinner"))
    to = b.pick(r'<option value="([^"]*)"', b.get("", None, "more", day, "snack", htmx=True))
    _undo(b, day, _press(b, "Move a meal", MEAL, "move", day, "snack", to=to))
    if len(b.account.household) > 1:
        eating = b.account.household[0].pk
        _undo(b, day, _press(b, "Who eats", MEAL, "seat", day, "lunch", eating=eating))


def pin(b: Browser) -> None:
    day = b.any_day()
    data = seen(b, day, "dinner")
    b.post("Have it every week", MEAL, "pin", day, "dinner", data=data, htmx=True)
    for row in Pin.objects.filter(account=b.account):
        b.post("Remove a favourite", MEAL, "unpin", row.pk)
    data = seen(b, day, "dinner") | {"kept": "0"}
    b.post("", None, "keep", day, "dinner", data=data, htmx=True)


def place(b: Browser) -> None:
    pk, day = b.any_recipe(), b.any_day()
    b.get("Add to my week, sheet", MEAL, "place", pk, htmx=True)
    b.post("Add to my week", MEAL, "place", pk, data={"date": day, "slot": "dinner", "anyway": 1})
    _undo(b, day, b.get("", None, "week", day))


def welcome(b: Browser) -> None:
    b.get("Welcome: who", PAGE, "welcome")
    b.get("Welcome: another eater", PAGE, "welcome_another")
    b.get("Welcome: an eater", PAGE, "welcome_eater", b.account.household[0].pk)
    b.post("Welcome: save who", WEEK, "welcome", data={"name": "You"})
    b.get("Welcome: cooking", PAGE, "welcome_cooking")
    b.post("Welcome: save cooking", PAGE, "welcome_cooking", data=_ROUTINE)
    b.account.days.all().delete()
    offered = b.find(r'name="liked" value="(\d+)"', b.get("Welcome: dishes", PAGE, "welcome_taste"))
    b.post(
        "Welcome: first week", WEEK, "welcome_taste", data={"liked": b.chance.sample(offered, 5)}
    )


def routine(b: Browser) -> None:
    b.get("How you cook", PAGE, "routine")
    b.post("Save how you cook", PAGE, "routine", data=_ROUTINE | Routine.of(b.account).meal_times)
    b.post("Make a calendar address", PAGE, "calendar_address")
    b.get("Calendar feed", PAGE, "calendar", Routine.of(b.account).calendar_token)


def learned(b: Browser) -> None:
    b.post("", None, "cooked", b.any_recipe(), htmx=True)
    page = b.get("What we have learned", PAGE, "learned")
    newest = max(map(int, b.find(r'name="interaction" value="(\d+)"', page)))
    b.post("Forget one thing", PAGE, "learned", data={"interaction": newest})


JOURNEYS = (
    plan, week, sheets, change, exclude, filter_meal, keep, whole_day, arrange, pin, place,
    welcome, routine, learned,
)  # fmt: skip
