import pytest

from foodsite.foods.analysis import analyze, cached_reading
from foodsite.foods.foodtable import load_table, table_problems
from foodsite.foods.results import RecipeText

TABLE = load_table()


def test_the_table_is_sound():
    assert table_problems() == []
    assert len(TABLE.foods) >= 1000


def test_every_name_of_a_food_reads_as_that_food_with_its_allergens():
    wrong = []
    for food in TABLE.foods.values():
        for name in (food.key, *food.aliases):
            reading = cached_reading(name)
            found = frozenset().union(*(other.allergens for other in reading.foods))
            if reading.line.recognised and not food.allergens <= found:
                wrong.append(name)
    assert wrong == []


def test_energy_agrees_with_fat_protein_and_carbohydrate():
    def disagrees(figures):
        energy = 9 * figures["fat_g"] + 4 * (figures["protein_g"] + figures["carb_g"])
        return figures["kcal"] > 1.25 * energy + 25

    sober = [food for food in TABLE.foods.values() if "alcohol" not in food.flags]
    assert [food.key for food in sober if disagrees(food.nutrients)] == []


@pytest.mark.parametrize("name", ["Aubergines", "melanzana", "EGGPLANT"])
def test_a_food_is_found_by_any_of_its_names(name):
    assert TABLE.find(name).key == "eggplant"


def test_litres_come_with_their_source():
    tomato = TABLE.foods["tomato"]
    assert (round(tomato.litres_per_kg), tomato.water_source) == (214, "Mekonnen & Hoekstra")
    assert tomato.green + tomato.blue + tomato.grey == pytest.approx(214, abs=1)


def test_edits_make_a_new_version_and_leave_the_table_alone():
    edited = TABLE.with_edits({"butter": {"may_contain": ["soy"]}}, {})
    assert edited.version != TABLE.version
    assert edited.foods["butter"].allergens == {"milk", "soy"}
    assert TABLE.foods["butter"].allergens == {"milk"}


def test_an_alias_may_be_a_whole_line_and_holds_for_other_amounts():
    edited = TABLE.with_edits({}, {"2 tbsp Nan's zorblax (the blue jar)": "tahini"})
    analysis = analyze(RecipeText(["3 tbsp Nan's zorblax (the blue jar)"], 1), edited)
    assert analysis.checked
    assert (analysis.lines[0].food, analysis.lines[0].quantity) == ("tahini", 3)


def test_a_new_food_without_figures_makes_them_lower_bounds():
    edited = TABLE.with_edits({"zorblax": {"contains": ["lupin"]}}, {})
    analysis = analyze(RecipeText(["10 g zorblax", "10 g sugar"], 1), edited)
    assert "lupin" in analysis.allergens
    assert analysis.provenance["kcal"] == "partial"


@pytest.mark.parametrize(
    ("foods", "aliases", "message"),
    [
        ({"zorblax": {"contains": ["nuts"]}}, {}, "'nuts' in contains"),
        ({"zorblax": {"density": -1}}, {}, "density must be"),
        ({}, {"zorblax": "blarg"}, "no food called 'blarg'"),
    ],
)
def test_an_unsound_edit_is_refused_by_name(foods, aliases, message):
    with pytest.raises(ValueError, match=message):
        TABLE.with_edits(foods, aliases)
