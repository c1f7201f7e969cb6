"""The plan as an iCalendar feed."""

from collections.abc import Callable
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone
from icalendar import Calendar, Event

from foodsite.accounts.models import Account
from foodsite.recipes.models import Recipe
from planner.models import Routine
from planner.plan import dishes_of
from planner.storage import load_plan

_PAST, _FUTURE = timedelta(weeks=4), timedelta(weeks=26)
_MEAL_LENGTH = timedelta(minutes=30)


def feed(account: Account, routine: Routine, absolute: Callable[[str], str]) -> bytes:
    """Titles only: calendars get shared, so nothing in it says why a dish was chosen."""
    today, zone = account.today(), ZoneInfo(account.time_zone)
    plan = load_plan(account, today - _PAST, today + _FUTURE)
    recipes = Recipe.objects.only("title").in_bulk({dish.recipe_id for _, dish in dishes_of(plan)})
    calendar = Calendar(prodid="-//Foodsite//Meal plan//EN", version="2.0")
    calendar.add("x-wr-calname", "Meals")
    for key, meal in plan.items():
        if meal.main is None:
            continue
        local = datetime.combine(key.date, time.fromisoformat(routine.meal_times[key.slot]), zone)
        titles = " + ".join(recipes[dish.recipe_id].title for dish in meal.dishes)
        event = Event()
        event.add("uid", f"{account.pk}-{key.date}-{key.slot}@foodsite")
        event.add("dtstamp", timezone.now())
        event.add("dtstart", local.astimezone(UTC))
        event.add("dtend", local.astimezone(UTC) + _MEAL_LENGTH)
        event.add(
            "summary",
            f"{key.slot.capitalize()}: {titles}{' (leftovers)' if meal.main.leftover_of else ''}",
        )
        event.add("url", absolute(recipes[meal.main.recipe_id].get_absolute_url()))
        event.add("transp", "TRANSPARENT")
        calendar.add_component(event)
    return calendar.to_ical()
