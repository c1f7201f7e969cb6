import pytest

from foodsite.accounts.health.bars import bars_for
from foodsite.accounts.health.profile import HealthProfile
from foodsite.accounts.health.targets import targets_for

WOMAN = {"sex": "female", "age": 40, "height_cm": 165, "weight_kg": 90}
MAINTENANCE = (10 * 90 + 6.25 * 165 - 5 * 40 - 161) * 1.375


def limits(**facts):
    figures = targets_for(HealthProfile(**facts)).figures
    return {figure.key: round(figure.amount, 1) for figure in figures if not figure.aim}


def kcal(**facts):
    return targets_for(HealthProfile(**facts)).kcal


def test_everyone_gets_the_general_limits_at_2000_kcal():
    assert limits() == {
        "sodium_mg:max": 2300, "sat_fat_g:max": 22.2, "protein_g:min": 50, "protein_g:max": 175,
    }  # fmt: skip


@pytest.mark.parametrize(
    ("facts", "key", "expected"),
    [
        ({"conditions": ["hypertension"]}, "sodium_mg:max", 1500),
        ({"conditions": ["cardiovascular"]}, "sat_fat_g:max", 13.3),
        ({"conditions": ["diabetes"], "own_kcal": 1500}, "carb_g:max:meal", 60),
        ({"conditions": ["diabetes"], "own_kcal": 2800}, "carb_g:max:snack", 42),
        ({"circumstances": ["insulin"]}, "carb_g:min:meal", 30),
        ({"conditions": ["dental", "diabetes"]}, "free_sugar_g:max", 25),
        ({"conditions": ["cancer"]}, "red_meat_g:max:week", 500),
        ({"conditions": ["cancer"], **WOMAN}, "protein_g:min", 68.1),  # her weight at BMI 25
        ({"conditions": ["osteoporosis"]}, "calcium_mg:min", 1200),
        ({"conditions": ["osteoporosis"], **WOMAN}, "calcium_mg:min", 1000),
        ({"conditions": ["osteoporosis"], "sex": "male", "age": 71}, "calcium_mg:min", 1200),
        ({"conditions": ["osteoporosis"], "calcium_supplement_mg": 500}, "calcium_mg:min", 700),
        ({"diets": ["low_carb"]}, "carb_g:max", 130),
        ({"circumstances": ["cancer_treatment"]}, "sat_fat_g:max", None),
        ({"circumstances": ["cancer_treatment"]}, "red_meat_g:max:week", None),
        (
            {"conditions": ["osteoporosis"], "circumstances": ["kidney_disease"]},
            "calcium_mg:min",
            None,
        ),
        ({"conditions": ["cancer"], "circumstances": ["kidney_disease"]}, "protein_g:min", None),
        ({"diets": ["low_carb"], "circumstances": ["insulin"]}, "carb_g:max", None),
        (
            {"conditions": ["hypertension"], "own_figures": {"sodium_mg:max": 2000}},
            "sodium_mg:max",
            2000,
        ),
        ({"own_figures": {"potassium_mg:max": 2500}}, "potassium_mg:max", 2500),
        ({"own_figures": {"protein_g:max": 45}}, "protein_g:min", None),
    ],
)
def test_each_rule_gives_its_figure(facts, key, expected):
    assert limits(**facts).get(key) == expected


def test_energy_follows_mifflin_st_jeor_less_500_for_obesity():
    assert kcal(**WOMAN) == pytest.approx(MAINTENANCE)
    assert kcal(conditions=["obesity"], **WOMAN) == pytest.approx(MAINTENANCE - 500)


@pytest.mark.parametrize(("sex", "floor"), [("female", 1200), ("male", 1500), ("", 1500)])
def test_a_deficit_has_a_floor(sex, floor):
    body = {"age": 80, "height_cm": 150, "weight_kg": 72, "activity": "sedentary"}
    assert kcal(conditions=["obesity"], sex=sex, **body) == floor


@pytest.mark.parametrize("reason", ["pregnancy", "eating_disorder", "insulin", "cancer_treatment"])
def test_some_circumstances_block_a_deficit(reason):
    assert kcal(conditions=["obesity"], circumstances=[reason], **WOMAN) == pytest.approx(
        MAINTENANCE
    )


def test_cancer_allows_no_day_under_its_target():
    targets = targets_for(HealthProfile(conditions=["cancer"]))
    assert (targets.kcal_low, targets.kcal_high) == pytest.approx((2000, 2200))


def test_children_have_no_targets_and_the_youngest_get_no_whole_nuts():
    assert targets_for(HealthProfile(child=True, age=9)) is None
    assert "whole_nuts" not in bars_for([HealthProfile(child=True, age=5)]).flags
    for age in (4, None):
        assert {"whole_nuts", "raw_animal"} <= bars_for([HealthProfile(child=True, age=age)]).flags


def test_a_household_carries_everyones_bars():
    bars = bars_for(
        [
            HealthProfile(allergens=["milk"], circumstances=["pregnancy"]),
            HealthProfile(allergens=["eggs"], diets=["no_pork"], conditions=["dental"]),
        ]
    )
    assert (bars.allergens, bars.diets) == ({"milk", "eggs"}, {"no_pork"})
    assert bars.flags == {"raw_animal", "liver", "alcohol", "potassium_salt"}
    assert bars.snack_flags == {"sweetened"}
