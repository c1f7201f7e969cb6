from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest
from icalendar import Calendar

from foodsite.accounts.models import Account
from planner.queries import batches
from tests.factories import own_recipe


def live_in(cook, zone, **fields):
    Account.objects.filter(pk=cook.pk).update(time_zone=zone, **fields)


def feed_address(cook):
    cook.client.post("/profile/routine/calendar/")
    return cook.client.get("/profile/routine/").context["feed"]


@pytest.mark.parametrize("zone", ["Europe/London", "America/Los_Angeles", "Pacific/Auckland"])
def test_a_planned_day_is_the_same_date_everywhere(cook, zone):
    cook.client.post("/week/2027-03-29/plan/")
    live_in(cook, zone)
    assert 'Monday <span class="muted">29 Mar' in cook.client.get("/week/2027-03-29/").text


def test_today_is_the_accounts_own(cook, clock):
    live_in(cook, "America/Chicago")
    clock(datetime(2027, 1, 6, 1, tzinfo=UTC))
    cook.plan()
    days = cook.client.get("/").context["days"]
    assert [day.date for day in days if day.is_today] == [date(2027, 1, 5)]


def test_a_week_that_starts_on_saturday_covers_saturday_to_friday(cook):
    live_in(cook, "UTC", week_start=5)
    cook.client.post("/week/2027-01-12/plan/")
    page = cook.client.get("/week/2027-01-09/").context
    expected = [date(2027, 1, day) for day in range(9, 16)]
    assert [day.date for day in page["days"]] == expected
    assert [day for day, _ in page["charts"][0].days] == expected
    cooked = batches(cook.account, page["week"].first, page["week"].last)
    assert sorted({batch.date for batch in cooked}) == expected


def test_changing_the_first_day_of_the_week_loses_no_meal(cook):
    cook.routine(cook_less=True)
    before = cook.plan().plan
    live_in(cook, "UTC", week_start=1)
    assert cook.week(0).plan | cook.week(1).plan == before
    assert "Plan the rest" in cook.page(1)
    week = cook.plan(1)
    assert len(week.plan) == 28
    assert all(week.plan[key] == before[key] for key in before.keys() & week.plan.keys())


def test_dinner_is_at_seven_in_berlin_on_both_sides_of_a_clock_change(cook, clock, client):
    live_in(cook, "Europe/Berlin", week_start=4)
    clock(date(2027, 3, 26))
    cook.client.post("/week/2027-03-26/plan/")
    events = Calendar.from_ical(client.get(feed_address(cook)).content).walk("VEVENT")
    starts = [event["dtstart"].dt for event in events if event["summary"].startswith("Dinner")]
    assert {start.astimezone(ZoneInfo("Europe/Berlin")).hour for start in starts} == {19}
    assert {start.astimezone(UTC).hour for start in starts} == {17, 18}


def test_a_title_stays_text_in_the_calendar(cook, client):
    title = "Rice; END:VEVENT\nBEGIN:VEVENT, too"
    cook.place(own_recipe(cook.account, title, ["200 g rice"]), 0)
    events = Calendar.from_ical(client.get(feed_address(cook)).content).walk("VEVENT")
    assert len(events) == 28
    assert any(title in event["summary"] for event in events)


def test_a_revoked_calendar_address_stops_working(cook, client):
    address = feed_address(cook)
    assert client.get(address).status_code == 200
    cook.client.post("/profile/routine/calendar/", {"revoke": ""})
    assert client.get(address).status_code == 404
    assert feed_address(cook) != address


@pytest.mark.parametrize("day", ["2027-02-30", "9999-12-31", "0001-01-01"])
def test_an_impossible_date_is_not_found(cook, day):
    assert cook.client.get(f"/week/{day}/").status_code == 404
