"""The site's survey answers, as lists to rank."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from foodsite.accounts.models import Account
from travel.evaluation.survey import Answered
from travel.maths.balance import MOODS
from travel.maths.novelty import FEWEST_DISHES
from travel.palate import Palate
from travel.places import country_of


def answered_lists() -> Iterator[Answered]:
    for account in Account.objects.filter(survey_answers__isnull=False).distinct():
        palate = Palate(account)
        answers = list(account.survey_answers.select_related("recipe"))
        positions = palate.shelf.positions([answer.recipe_id for answer in answers])
        # A dish that was tried after the answer must not count as familiar to itself.
        history = palate.dishes(np.setdiff1d(palate.history, positions)).distinct()
        if len(history) < FEWEST_DISHES:
            continue
        regions = defaultdict(list)
        for at, answer in enumerate(answers):
            if positions[at] >= 0 and (country := country_of(answer.recipe.cuisine)):
                regions[country.region].append(at)
        for region, rows in regions.items():
            relevant = {m: np.array([answers[at].wanted_in(m) for at in rows]) for m in MOODS}
            yield Answered(region, history, palate.dishes(positions[rows]), relevant)
