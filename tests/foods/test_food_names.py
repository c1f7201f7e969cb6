import pytest

from foodsite.recipes.food_names import resolve_allergens


@pytest.mark.parametrize(
    ("words", "allergens"),
    [
        ("dairy, Dairy products, lactose, lactose intolerance, cow’s milk, milk", "milk"),
        ("gluten, gluten-free, coeliac", "gluten"),
        ("nuts, nut, all nuts, nut allergy", "tree_nuts peanuts"),
        ("tree nuts, tree-nut, treenuts", "tree_nuts"),
        ("shellfish, shell fish", "crustaceans molluscs"),
        ("seafood", "fish crustaceans molluscs"),
        ("egg, Eggs, no eggs", "eggs"),
        ("soya, soybeans", "soy"),
        ("sesame seeds", "sesame"),
        ("sulfites, sulphur dioxide", "sulphites"),
        ("nutmeg, coconut milk, eggplant, free", ""),
    ],
)
def test_everyday_words_stand_for_their_allergens(words, allergens):
    for word in words.split(", "):
        assert resolve_allergens(word) == allergens.split(), word
