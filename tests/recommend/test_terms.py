import numpy as np

from foodsite.recommend.data import Items
from foodsite.recommend.terms import find_known_terms, find_terms


def recipe(title, foods=(), tags=()):
    return Items([title], [foods], [tags], [10], np.zeros(7))


def test_case_plurals_and_filler_words_make_no_difference():
    one = find_terms(recipe("Tomatoes with EGGS", ["chicken_breasts"]))[0]
    other = find_terms(recipe("egg and tomato", ["Chicken breast"]))[0]
    assert one.tolist() == other.tolist() and len(one) == 4


def test_a_private_recipes_new_words_stay_out_of_the_vocabulary():
    vocabulary = find_terms(recipe("leek soup"))[0]
    presence = find_known_terms(recipe("Aunt Zoe's soup", tags=["secret"]), vocabulary)
    assert presence.toarray().tolist() == [[0, 1]]
