import numpy as np
import pytest
from surprise import KNNBaseline

from foodsite.recommend.data import Training
from foodsite.recommend.evaluation.paper import as_dataset
from foodsite.recommend.evaluation.protocols import histories
from foodsite.recommend.model import TasteModel, fit
from foodsite.recommend.opinions import summarise
from foodsite.recommend.scorers import knn
from tests.recommend.world import TODAY, blank_recipes, ratings


@pytest.mark.parametrize(("n_users", "n_items", "density"), [(60, 300, 0.9), (90, 40, 0.25)])
def test_predictions_equal_surprises(n_users, n_items, density, monkeypatch):
    monkeypatch.setattr(knn, "RATINGS_AT_ONCE", 5000)  # so that the larger case needs many slices
    random = np.random.default_rng(n_items)
    user, item = np.nonzero(random.random((n_users, n_items)) < density * random.random(n_items))
    events = ratings(np.column_stack([user, item, random.integers(1, 6, len(user))]))
    training = Training(events, n_users, blank_recipes(n_items), TODAY)
    options = {"name": "pearson_baseline", "user_based": False, "min_support": 5}
    reference = KNNBaseline(k=40, sim_options=options, verbose=False)
    reference.fit(as_dataset(user, item, events.value).build_full_trainset())

    model = TasteModel(fit(training))
    for past in histories(training, np.arange(8)):
        expected = [reference.predict(past.user, n, clip=False).est for n in range(n_items)]
        predicted = model.scorers["knn"].predict(model.person(past))
        np.testing.assert_allclose(predicted, expected, rtol=0, atol=1e-9)


def test_a_huge_site_compares_whole_histories_of_some_raters(monkeypatch):
    monkeypatch.setattr(knn, "MOST_COMPARED", 250)
    rows = [(user, item, 1 + user * item % 5) for user in range(100) for item in range(10)]
    prepared = knn.prepare(summarise(ratings(rows)), 100, 10)
    assert prepared["residuals_shape"].tolist() == [10, 25]
    assert len(prepared["residuals_data"]) == 250
