import pytest

from foodsite.accounts.health.profile import CIRCUMSTANCES, CONDITIONS
from foodsite.accounts.models import Eater
from foodsite.foods.vocabulary import ALLERGENS, DIETS
from travel.allergy_card import allergy_cards, phrasebook
from travel.places import COUNTRIES


def english(card):
    return {head.english: [item.english for item in items] for head, items in card.sections}


@pytest.mark.parametrize("language", sorted({c.language for c in COUNTRIES.values()} - {"", "en"}))
def test_every_allergen_has_its_own_words_beside_the_english(language):
    (card,) = allergy_cards([Eater(name="Ana", allergens=list(ALLERGENS))], language)
    ((heading, items),) = card.sections
    assert len({item.local for item in items}) == len(ALLERGENS) and not card.has_gaps
    assert [item.english for item in items] == [phrasebook()["en"][name] for name in ALLERGENS]
    assert heading.local and card.plea.local


def test_every_diet_and_health_rule_is_translated():
    adult = Eater(diets=DIETS, conditions=list(CONDITIONS), circumstances=list(CIRCUMSTANCES))
    cards = allergy_cards([adult, Eater(child=True, age=3)], "th")
    assert [card.has_gaps for card in cards] == [False, False]


def test_a_nut_allergy_is_not_weakened_by_the_rule_against_whole_nuts():
    (card,) = allergy_cards([Eater(child=True, age=3, allergens=["peanuts", "tree_nuts"])], "th")
    assert english(card)["I do not eat:"] == ["Raw meat, fish or egg"]


def test_each_eater_has_only_their_own_card():
    household = [Eater(name="Ana", allergens=["eggs"], diets=["vegan"]), Eater(name="Bo")]
    household.append(Eater(name="Cy", diets=["no_pork", "low_carb"]))
    ana, cy = allergy_cards(household, "fr")
    assert english(ana) == {
        "I am allergic to:": ["Eggs"],
        "I do not eat:": [
            "Meat and poultry",
            "Fish and seafood",
            "Milk and dairy products",
            "Honey",
        ],
    }
    assert english(cy) == {"I do not eat:": ["Pork and lard"]}


def test_what_we_cannot_translate_stays_in_english_and_is_pointed_out():
    eater = Eater(name="Ana", avoided=["eggplant"], circumstances=["pregnancy"])
    (card,) = allergy_cards([eater], "ja")
    assert english(card) == {
        "I cannot eat:": ["Aubergine"],
        "I do not eat:": ["Alcohol", "Liver", "Raw meat, fish or egg"],
    }
    assert card.has_gaps
