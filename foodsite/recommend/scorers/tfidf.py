"""The water paper's content method: mean TF-IDF cosine to the dishes in a person's history."""

import numpy as np

from foodsite.recommend.content import Content
from foodsite.recommend.data import Reason
from foodsite.recommend.person import Person


def likeness_reasons(
    content: Content, person: Person, item: int, weights: np.ndarray
) -> list[Reason]:
    """Each dish's weight times its cosine to `item`, with the words that they share."""
    vector = content.vector(item, person.extra)
    own = content.vectors(person.opinions.item, person.extra)
    return person.dish_reasons(
        weights * (own @ vector),
        item,
        lambda at: "both mention " + content.words(own[[at]].toarray()[0] * vector),
    )


def _shares(person: Person) -> np.ndarray:
    liking = person.opinions.liking
    return liking / max(np.abs(liking).sum(), 1)


class Tfidf:
    def __init__(self, content: Content) -> None:
        self.content = content

    def score(self, person: Person) -> np.ndarray:
        own = self.content.vectors(person.opinions.item, person.extra)
        return self.content.match(own.T @ _shares(person), person.extra)

    def explain(self, person: Person, item: int) -> list[Reason]:
        return likeness_reasons(self.content, person, item, _shares(person))
