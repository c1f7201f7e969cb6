"""A dense column of traits for each recipe, rated or not. Most content signals are linear in it."""

import json
from pathlib import Path

import numpy as np

from foodsite.recommend.content import TOPICS, Content, Description
from foodsite.recommend.crowd import Activity, seasonal_counts
from foodsite.recommend.data import NUTRIENT_COUNT, Arrays
from foodsite.recommend.matrices import main_axes, sample, unit_vectors

# How much more or less Food.com's recipes are cooked when they have a common word.
WORDS_FILE = Path(__file__).with_name("liked_words.json")
APPEAL_AXES = 16
_SIZES = {
    "topics": TOPICS,
    "measures": 1 + NUTRIENT_COUNT,
    "ordinary": 1,
    "food_season": 1,
    "liked_words": 1,
    "appeal": APPEAL_AXES,
}
# For each signal, which traits it reads.
MASKS = dict(
    zip(_SIZES, np.repeat(np.eye(len(_SIZES), dtype=bool), list(_SIZES.values()), 1), strict=True)
)


def traits_of(recipes: Description, term_traits: np.ndarray) -> np.ndarray:
    return np.concatenate([recipes.topics, recipes.measures, (recipes.vectors @ term_traits).T])


def fit(activity: Activity, arrays: Arrays) -> Arrays:
    """Carries what is known of rated recipes over to their terms, and so to every recipe."""
    recipes = Content(arrays).built(np.arange(activity.n_items))
    vectors, postings = recipes.vectors, recipes.vectors.T
    cooks = activity.per_item(activity.strength)
    items = arrays["factor_items"]

    # Without its length, which is popularity, a recipe's factors say who its audience is.
    audience = unit_vectors(arrays["factors"])
    trust = np.log1p(cooks[items]).astype(np.float32)
    usual_audience = trust @ audience / (trust.sum() + np.float32(1e-9))
    audience -= usual_audience
    rated = vectors[items].T
    term_audience = rated @ (audience * trust[:, None]) / (rated @ trust + 10)[:, None]
    axes = main_axes(rated.T @ term_audience, APPEAL_AXES)

    exposure = ((cooks + 0.1) / (cooks + 0.1).sum()).astype(np.float32)
    seen, expected = seasonal_counts(activity)
    liked_words = json.loads(WORDS_FILE.read_text(encoding="utf-8"))
    by_term = (
        postings @ exposure,
        3 * np.log((postings @ seen + 5) / (postings @ expected + 5)),
        [liked_words.get(term, 0) for term in arrays["vocabulary"].tolist()],
        term_audience @ axes,
    )
    term_traits = np.column_stack(by_term).astype(np.float32)
    traits = traits_of(recipes, term_traits)
    some = sample(traits.T).astype(np.float64)
    mean = some.sum(axis=0) / max(len(some), 1)
    return {
        "usual_audience": usual_audience,
        "factor_lengths": np.maximum(np.linalg.norm(arrays["factors"], axis=1), 1e-9),
        "appeal_axes": axes,
        "term_traits": term_traits,
        "traits": np.ascontiguousarray(traits),
        "trait_mean": mean,
        "trait_covariance": (some - mean).T @ (some - mean) / max(len(some), 1),
        "usual_traits": traits @ exposure,
    }
