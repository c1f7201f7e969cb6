import pytest

from foodsite.foods.analysis import analyze, cached_reading
from foodsite.foods.entries import entry_problems, read_entries
from foodsite.foods.foodtable import load_table
from foodsite.foods.results import RecipeText

TABLE = load_table()


def table_problems():
    """Faults in the shipped table. Loading passes over them; this does not."""
    entries, problems = read_entries()
    table = load_table()
    parts = {*entries, *(f"family:{family}" for family in table.families)}
    for key, entry in entries.items():
        problems += [f"{key}: {problem}" for problem in entry_problems(entry)]
        problems += [f"{key}: no {name}" for name in ("family", "typical") if name not in entry]
        if not table.foods[key].nutrients:
            problems.append(f"{key}: no nutrients")
        unknown = [part for part in entry.get("made_of", ()) if part not in parts]
        problems += [f"{key}: made of {part!r}, which is no key" for part in unknown]
    return problems + table.names.clashes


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
