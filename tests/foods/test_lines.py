import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foodsite.foods.amounts import show_line
from foodsite.foods.analysis import analyze, cached_reading
from foodsite.foods.foodtable import load_table
from foodsite.foods.lines import MAX_LINE_LENGTH
from foodsite.foods.purchases import line_purchases
from foodsite.foods.results import RecipeText
from foodsite.foods.suggest import suggest_foods


def read(text):
    return cached_reading(text).line


def eaten(text):
    return {item.food.key: item.eaten for item in cached_reading(text).items}


@pytest.mark.parametrize(
    ("text", "food", "quantity", "unit"),
    [
        ("1/3 cup tahini", "tahini", 1 / 3, "cup"),
        ("¾ cup oats", "rolled oat", 0.75, "cup"),
        ("1,5 kg potatoes", "potato", 1.5, "kg"),
        ("1,000 g potatoes", "potato", 1000, "g"),
        ("1½ Tbsp. sugar", "sugar", 1.5, "tbsp"),
        ("1-1/2 cups milk", "milk", 1.5, "cup"),
        ("1 T sugar", "sugar", 1, "tbsp"),
        ("1 t sugar", "sugar", 1, "tsp"),
        (".5 oz butter", "butter", 0.5, "oz"),
        ("two dozen eggs", "egg", 24, None),
        ("half a lemon", "lemon", 0.5, None),
        ("a pinch of salt", "salt", 1, "pinch"),
        ("Flour: 200g", "all-purpose flour", 200, "g"),
        ("4 garlic cloves", "garlic", 4, "clove"),
        ("4 cloves garlic", "garlic", 4, "clove"),
        ("4 cloves", "clove", 4, None),
        ("1 bay leaf", "bay leaf", 1, None),
        ("2 green peppers", "green bell pepper", 2, None),
        ("2 peppers, sliced", "bell pepper", 2, None),
        ("1 cup chopped or shredded cooked chicken", "cooked chicken", 1, "cup"),
        ("2 slices rye bread", "rye bread", 2, "slice"),
        ("2 ribs celery", "celery", 2, "stalk"),
        ("1 cup 2% milk", "reduced-fat milk", 1, "cup"),
        ("1 cup half and half", "half-and-half", 1, "cup"),
        ("1 tsp chopped fresh oregano", "fresh oregano", 1, "tsp"),
        ("1 tsp thyme, dried", "dried thyme", 1, "tsp"),
        ("2 tbsp reduced-sodium soy sauce", "low-sodium soy sauce", 2, "tbsp"),
        ("2 cups chicken or vegetable stock", "chicken stock", 2, "cup"),
        ("1 chicken stock cube", "chicken stock cube", 1, None),
        ("200 gr Farina di grano tenero", "all-purpose flour", 200, "g"),
        ("salt, to taste", "salt", None, None),
    ],
)
def test_a_line_gives_its_food_quantity_and_unit(text, food, quantity, unit):
    line = read(text)
    assert (line.food, line.quantity, line.unit) == (food, pytest.approx(quantity), unit)
    assert line.recognised
    assert line.text == text


@pytest.mark.parametrize(
    ("text", "grams"),
    [
        ("2 (14 oz) cans white beans, drained", 794),
        ("2 cans (14 oz each) white beans", 794),
        ("2 14-ounce cans white beans", 794),
        ("1-14 oz can white beans", 397),
        ("2 x 400g tins chopped tomatoes", 800),
        ("4 salmon fillets (about 6 oz each)", 680),
        ("4 salmon fillets (about 1 lb)", 454),
        ("1 cup flour", 125),
        ("1 cup (140 g) flour", 140),
        ("500g/1lb 2oz flour", 500),
        ("1 lb 2 oz flour", 510),
        ("1/4 cup plus 2 tbsp sugar", 75),
        ("1/2 cup (1 stick) butter", 113),
        ("1 cup sugar, or 2 tbsp honey", 200),
    ],
)
def test_grams_are_as_bought(text, grams):
    assert read(text).grams == pytest.approx(grams, rel=0.02)


@pytest.mark.parametrize("text", ["3-4 shallots", "3 to 4 shallots", "3–4 shallots"])
def test_a_range_keeps_both_ends(text):
    assert (read(text).quantity, read(text).quantity_max, read(text).recognised) == (3, 4, True)


def test_brine_and_peel_are_not_eaten():
    assert eaten("1 (400 g) can chickpeas, drained")["canned chickpea"] < 300
    assert eaten("500 g bananas")["banana"] < 400
    assert eaten("500 g peeled bananas")["banana"] == 500


def test_the_juice_of_a_lemon_is_not_the_whole_lemon():
    assert eaten("juice of 2 lemons") == eaten("2 lemons, juiced") == {"lemon juice": 90}


def test_two_foods_in_a_line_are_both_used_and_an_alternative_is_not():
    assert eaten("1 egg beaten with 1 tbsp milk").keys() == {"egg", "milk"}
    assert eaten("salt and pepper").keys() == {"salt", "black pepper"}
    assert eaten("2 tbsp butter or olive oil").keys() == {"butter"}


def test_each_gives_every_food_the_whole_amount():
    assert eaten("50 g each sugar and butter") == {"sugar": 50, "butter": 50}
    assert eaten("50 g sugar and butter") == {"sugar": 25, "butter": 25}


@pytest.mark.parametrize("text", ["For the sauce:", "For the sauce", "TOPPING:", "# Dough", ""])
def test_a_heading_is_no_food_and_no_doubt(text):
    assert (read(text).heading, read(text).recognised, read(text).food) == (True, True, None)


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("1 cup rice with zorblax", "zorblax"),
        ("1 cup rice (or zorblax)", "zorblax"),
        ("For serving: zorblax and rice", "zorblax"),
        ("4 marinated chicken breasts", "marinated"),
        ("4 apple crisps", "apple crisps"),
        ("200 g vegan prawns", "vegan prawns"),
        ("1 cup rice 🥜", "🥜"),
        ("1 cup rice 花生", "花生"),
    ],
)
def test_a_word_that_could_hide_a_food_is_reported(text, doubt):
    assert not read(text).recognised
    assert doubt in read(text).doubt


def test_an_unknown_food_keeps_its_amount():
    line = read("2 cups zorblax")
    assert (line.food, line.quantity, line.unit, line.grams) == (None, 2, "cup", None)


def test_an_overlong_line_is_refused_with_the_limit():
    line = read("1 cup rice " * 100_000)
    assert not line.recognised
    assert str(MAX_LINE_LENGTH) in line.doubt


def test_a_misspelt_line_gets_the_food_it_meant_as_a_suggestion():
    assert suggest_foods("2 cups brocolli, chopped", load_table(), 3)[0].key == "broccoli"
    assert suggest_foods("2 cups", load_table(), 3) == []


PIECES = "1 0 2 1/2 ½ 1,5 1/0 9999999999 - to or and plus ( ) , / : % x a each of with not for cup g lb can inch dozen clove pinch large juice zest lemon egg butter salt vegan dried seeds greens"  # noqa: E501
SOUP = st.lists(st.sampled_from(PIECES.split()), max_size=9).map(" ".join)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.one_of(SOUP, st.text(max_size=40)))
def test_no_text_breaks_reading_scaling_or_shopping(text):
    analysis = analyze(RecipeText([text], 2, text, [text]))
    assert analysis.lines[0].text == text
    assert all(value is None or value >= 0 for value in analysis.per_serving.values())
    assert bool(show_line(text, 0.3, "us")) == bool(text)
    assert all(purchase.grams >= 0 for purchase in line_purchases(text))
