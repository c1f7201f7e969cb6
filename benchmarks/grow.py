"""Grow the Food.com sample to the whole set's size: `python -m benchmarks.grow FOLDER`.

The real recipes and ratings are kept. The rest are recombined from them, so they are fit for
timing and for nothing else.
"""

import argparse
import csv
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from tests.realdata import DATA

RECIPES, USERS, RATINGS, INGREDIENT_NAMES = 231_637, 226_570, 1_132_367, 14_942
_OPENINGS = ("easy", "my", "best", "quick", "simple", "classic", "sunday", "family", "homemade")
_ENDINGS = ("", "for two", "ii", "iii", "my way", "for a crowd", "deluxe", "supreme", "revisited")
_REVIEWS = 20_000


def _items(column: pd.Series) -> pd.Series:
    return column.map(lambda text: [a or b for a, b in re.findall(r"'([^']*)'|\"([^\"]*)\"", text)])


def _other_ingredients(data: Path, summaries: pd.DataFrame, known: set[str]) -> list[str]:
    """Real names that the sample lacks, enough to reach the whole set's variety."""
    yummly = pd.read_json(data / "cuisines" / "whats_cooking.jsonl.gz", lines=True).ingredients
    lists = [*_items(summaries.ingredients.dropna()), *yummly]
    names = Counter(name.lower() for names in lists for name in names)
    others = [name for name, _ in names.most_common() if name not in known]
    return others[: INGREDIENT_NAMES - len(known)]


def grow_recipes(data: Path, count: int, seed: int) -> Iterator[dict]:
    """Each new recipe is a summary's title and figures on a varied copy of a like recipe."""
    chance = random.Random(seed)
    real = pd.read_csv(data / "foodcom" / "RAW_recipes.csv.gz", dtype=str, keep_default_na=False)
    yield from real.head(count).to_dict("records")
    summaries = pd.read_csv(data / "foodcom" / "recipe_summaries.csv.gz", dtype=str)
    models = real.assign(steps=_items(real.steps), ingredients=_items(real.ingredients))
    common = [name for names in models.ingredients for name in names]
    rare = _other_ingredients(data, summaries, set(common))
    everything, by_dish = models.to_dict("records"), defaultdict(list)
    for model in everything:
        by_dish[model["name"].split()[-1]].append(model)
    unused = summaries[~summaries.id.isin(real.id)].sample(frac=1, random_state=seed)
    heads = list(unused[["id", "name", "minutes", "nutrition"]].itertuples(index=False))
    titles, first_new_id = set(real.name), summaries.id.astype(int).max() + 1
    for number in range(count - len(real)):
        source_id, name, minutes, nutrition = heads[number % len(heads)]
        model = chance.choice(by_dish.get(name.split()[-1], everything))
        while name in titles:
            name = f"{chance.choice(_OPENINGS)} {name} {chance.choice(_ENDINGS)}".strip()
        titles.add(name)
        lines = list(model["ingredients"])
        lines[chance.randrange(len(lines))] = chance.choice(common if number % 12 else rare)
        lines = list(dict.fromkeys(lines))
        steps = [f"{step} , {chance.randrange(2, 200)} seconds" for step in model["steps"]]
        yield model | {
            "name": name,
            "id": source_id if number < len(heads) else first_new_id + number,
            "minutes": minutes,
            "nutrition": nutrition,
            "steps": steps,
            "description": f"{name}. {model['description']}",
            "ingredients": lines,
            "n_ingredients": len(lines),
        }


def grow_ratings(real: pd.DataFrame, recipes: np.ndarray, scale: float, seed: int) -> pd.DataFrame:
    """Add raters, most with one rating, and give the real ones more, the keenest most."""
    chance = np.random.default_rng(seed)
    users, total = round(USERS * scale), round(RATINGS * scale)
    kept = real[real.recipe_id.isin(recipes)].head(total // 2)
    kept = kept[kept.user_id.isin(kept.user_id.unique()[: users // 2])]
    keenness = kept.user_id.value_counts() ** 1.3
    newcomers = real.user_id.max() + 1 + np.arange(users - len(keenness))
    raters = np.repeat(newcomers, chance.zipf(2.6, len(newcomers)).clip(max=50))
    counts = kept.recipe_id.value_counts().reindex(recipes, fill_value=0).to_numpy()
    popularity = (counts + 3) / (counts + 3).sum()
    unrated, ratings = recipes[counts == 0], kept
    while missing := total - len(ratings):
        keen = chance.choice(keenness.index, missing, p=keenness / keenness.sum())
        rated = np.r_[unrated, chance.choice(recipes, missing, p=popularity)][:missing]
        more = real.sample(missing, replace=True, random_state=chance).assign(
            user_id=np.r_[raters, keen][:missing], recipe_id=chance.permutation(rated)
        )
        ratings = pd.concat([ratings, more]).drop_duplicates(["user_id", "recipe_id"])
        raters, unrated = raters[:0], unrated[:0]
    return ratings.sort_values(["recipe_id", "date"])


def another_crowd(ratings: pd.DataFrame, number: int, seed: int) -> pd.DataFrame:
    """As many ratings again, with the same skew, by other people of other recipes."""
    chance, recipes = np.random.default_rng([seed, number]), ratings.recipe_id.to_numpy()
    crowd = ratings.assign(
        user_id=ratings.user_id + number * (ratings.user_id.max() + 1),
        recipe_id=chance.permutation(recipes),
    )
    while (twice := crowd.duplicated(["user_id", "recipe_id"])).any():
        crowd.loc[twice, "recipe_id"] = chance.choice(recipes, twice.sum())
    return crowd


def _reviews(data: Path, seed: int) -> np.ndarray:
    """The sample has no reviews, so descriptions stand in, with quotes and line breaks."""
    texts = pd.read_csv(data / "foodcom" / "RAW_recipes.csv.gz").description.dropna()
    first, second = texts.sample(2 * _REVIEWS, replace=True, random_state=seed).values.reshape(
        2, -1
    )
    reviews = [f'{a}\r\n\r\n"{b[:80]}", thanks!' for a, b in zip(first, second, strict=True)]
    return np.array(reviews, dtype=object)


def write(folder: Path, data: Path, scale: float, crowds: int, seed: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    ids, names = [], set()
    with (folder / "RAW_recipes.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, lineterminator="\n")
        for recipe in grow_recipes(data, round(RECIPES * scale), seed):
            if not ids:
                writer.writerow(recipe)
            writer.writerow(recipe.values())
            ids.append(int(recipe["id"]))
            names.update(str(recipe["ingredients"])[2:-2].replace('"', "'").split("', '"))
    print(f"{len(ids):,} recipes with {len(names):,} ingredient names", flush=True)

    real = pd.read_csv(data / "foodcom" / "RAW_interactions.csv.gz")
    ratings = grow_ratings(real, np.array(ids), scale, seed).reset_index(drop=True)
    reviews, chance = _reviews(data, seed), np.random.default_rng(seed)
    with (folder / "RAW_interactions.csv").open("w", newline="", encoding="utf-8") as file:
        for number in range(crowds):
            crowd = another_crowd(ratings, number, seed) if number else ratings
            crowd = crowd.assign(review=chance.choice(reviews, len(crowd)))
            crowd.to_csv(file, index=False, header=not number, lineterminator="\n")
    each = ratings.user_id.value_counts()
    print(
        f"{crowds * len(ratings):,} ratings by {crowds * len(each):,} users; "
        f"{(each == 1).mean():.0%} rated once, the heaviest {each.max():,} times"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--data", type=Path, default=DATA, help="holds foodcom/ and cuisines/")
    parser.add_argument("--scale", type=float, default=1, help="1 is the size of Food.com")
    parser.add_argument("--times-ratings", type=int, default=1, help="with as many times the users")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    write(options.folder, options.data, options.scale, options.times_ratings, options.seed)


if __name__ == "__main__":
    main()
