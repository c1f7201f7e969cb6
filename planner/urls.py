from datetime import date

from django.urls import include, path, register_converter

from foodsite.foods.vocabulary import SLOTS
from planner.views import arranging, buttons, learned, routine, week, welcome


class DateConverter:
    regex = r"\d{4}-\d{2}-\d{2}"  # wider than it accepts: the first week links to the one before

    def to_python(self, value: str) -> date:
        if not value.startswith("2"):
            raise ValueError(value)
        return date.fromisoformat(value)

    def to_url(self, value: date | str) -> str:
        return str(value)


class SlotConverter:
    regex = "|".join(SLOTS)

    def to_python(self, value: str) -> str:
        return value

    def to_url(self, value: str) -> str:
        return value


class SlotOrDayConverter(SlotConverter):
    regex = "|".join((*SLOTS, "day"))


register_converter(DateConverter, "date")
register_converter(SlotConverter, "slot")
register_converter(SlotOrDayConverter, "slot_or_day")

# Meals are addressed by date and slot within the account, so no address can name another's.
in_a_week = [
    path("", week.week_page, name="week"),
    path("plan/", week.plan_week, name="plan_week"),
    path("summary/", week.week_summary, name="week_summary"),
    path("undo/<int:pk>/", buttons.undo, name="undo"),
    path("day/targets/", week.day_targets, name="day_targets"),
    path("<slot_or_day:slot>/keep/", buttons.keep, name="keep"),
    path("<slot_or_day:slot>/exclude/", buttons.exclude, name="exclude"),
    path("<slot_or_day:slot>/change/", buttons.change, name="change"),
    path("<slot_or_day:slot>/filter/", buttons.filter_meals, name="filter"),
    path("<slot:slot>/why/", week.why, name="why"),
    path("<slot:slot>/more/", arranging.more, name="more"),
    path("<slot:slot>/skip/", arranging.skip, name="skip"),
    path("<slot:slot>/pin/", arranging.pin, name="pin"),
    path("<slot:slot>/shift/", arranging.shift, name="shift"),
    path("<slot:slot>/move/", arranging.move, name="move"),
    path("<slot:slot>/seat/", arranging.seat, name="seat"),
]

urlpatterns = [
    path("", week.home, name="home"),
    path("week/<date:day>/", include(in_a_week)),
    path("week/place/<int:pk>/", arranging.place, name="place"),
    path("welcome/", welcome.who, name="welcome"),
    path("welcome/another/", welcome.who, {"new": True}, name="welcome_another"),
    path("welcome/eaters/<int:pk>/", welcome.who, name="welcome_eater"),
    path("welcome/cooking/", welcome.cooking, name="welcome_cooking"),
    path("welcome/taste/", welcome.taste, name="welcome_taste"),
    path("profile/learned/", learned.learned, name="learned"),
    path("profile/routine/", routine.routine, name="routine"),
    path("profile/routine/pins/<int:pk>/remove/", routine.unpin, name="unpin"),
    path("profile/routine/calendar/", routine.calendar_address, name="calendar_address"),
    path("calendar/<slug:token>.ics", routine.calendar_feed, name="calendar"),
]
