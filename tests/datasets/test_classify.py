import pytest

from foodsite.datasets.classify import course_and_slots, cuisine_of


@pytest.mark.parametrize(
    ("title", "tags"),
    [
        ("steak sauce", ["main-dish"]),
        ("quick and easy pizza dough", ["main-dish"]),
        ("gluten free - thin pizza crust", ["main-dish"]),
        ("beef and pork marinade", ["main-dish"]),
        ("oatmeal chips in a jar mix", ["snacks"]),
        ("royal turkey stuffing", ["main-dish"]),
        ("garlic mashed potatoes", ["main-dish", "side-dishes"]),
        ("soft dinner rolls", ["main-dish", "breads"]),
        ("chicken soup mix in a jar", ["soups-stews"]),
        ("sour cream coffee cake", ["breakfast", "brunch"]),
        ("apple pie", ["main-dish", "desserts"]),
        ("blueberry syrup for pancakes", ["breakfast"]),
        ("candied bacon", ["breakfast"]),
        ("hot artichoke dip", ["snacks", "lunch"]),
        ("roasted pepper hummus", ["snacks"]),
        ("lemon bars", ["desserts"]),
        ("peanut butter dog treats", ["snacks"]),
    ],
)
def test_what_is_no_meal_gets_no_slot(title, tags):
    assert course_and_slots(title, tags)[1] == []


@pytest.mark.parametrize(
    ("title", "tags", "slots"),
    [
        ("pork chops with blue cheese sauce", ["main-dish"], ["lunch", "dinner"]),
        ("meatballs and gravy", ["main-dish"], ["lunch", "dinner"]),
        ("cabbage rolls", ["main-dish"], ["lunch", "dinner"]),
        ("Crab Cakes", ["main-dish"], ["lunch", "dinner"]),
        ("Shepherd's Pie", ["main-course"], ["lunch", "dinner"]),
        ("Chicken Parmigiana", [], ["lunch", "dinner"]),
        ("tuna sandwiches", ["sandwiches"], ["lunch"]),
        ("buttermilk pancakes", [], ["breakfast"]),
        ("bran muffins", ["breakfast", "breads"], ["breakfast", "snack"]),
        ("granola bars", ["desserts"], ["snack"]),
        ("trail mix", [], ["snack"]),
    ],
)
def test_a_meal_gets_its_slots(title, tags, slots):
    assert course_and_slots(title, tags)[1] == slots


def test_a_foreign_cuisine_outranks_american():
    assert cuisine_of(["american", "szechuan"]) == "chinese"
