from dataclasses import replace
from datetime import date

import numpy as np

from foodsite.recommend.data import day_number
from foodsite.recommend.evaluation import tuning
from foodsite.recommend.model import TasteModel
from foodsite.recommend.ranker import Ranker
from tests.recommend import world


def test_tuned_weights_survive_saving_and_find_a_persons_cuisine(tmp_path, monkeypatch):
    monkeypatch.setattr(tuning, "SHOP_ROUNDS", 1)
    monkeypatch.setattr(tuning, "SHORTLIST", 50)
    monkeypatch.setattr("foodsite.recommend.scorers.blend.SHORTLIST", 50)
    site = world.site()
    days = site.events.day - world.TODAY + day_number(tuning.END)
    site = replace(site, events=replace(site.events, day=days))
    tuning.tune(site, site, [date(2009, 10, 1)]).save(tmp_path / "weights.json")
    model = TasteModel(world.site_arrays(), Ranker.load(tmp_path / "weights.json"))
    assert world.cuisine_means(model.score(world.fan_of(3))).argmax() == 3


def test_words_of_much_cooked_recipes_are_learned_as_liked(monkeypatch):
    monkeypatch.setattr(tuning, "END", date(2030, 1, 1))
    site = world.site()
    thinned = (world.CUISINE[site.events.item] == 3) | (np.arange(len(site.events)) % 4 == 0)
    monkeypatch.setattr(tuning, "FEWEST_RECIPES_PER_WORD", 5)
    words = tuning.learn_words(replace(site, events=site.events.take(thinned)))
    assert words["2chocolate"] > 0 > words["2salmon"]
