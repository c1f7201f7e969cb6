import os
import subprocess
import sys

import psutil
import pytest

from foodsite.recipes import derive, parallel
from foodsite.recipes.models import Dataset, FoodEdit, Recipe
from tests.factories import draft
from tests.services import wait_for

LINES = ["1 tbsp tahini", "2 eggs", "100 g zorblax", "50 g butter"]


@pytest.fixture
def helped_at_once(monkeypatch):
    monkeypatch.setattr(parallel, "BATCHES_WITHOUT_HELP", 1)


def add(key, batches):
    ids = derive.add_to_dataset(Dataset.objects.create(key=key, name=key), 0, batches)
    return Recipe.objects.filter(pk__in=ids.values()).order_by("pk")


def stored(recipes):
    columns = recipes.values_list("title", "allergens", "nutrients", "recognised", "table_version")
    lines = recipes.order_by("pk", "ingredients__position")
    return list(columns), list(lines.values_list("ingredients__food", "ingredients__grams"))


def test_only_a_long_run_leaves_this_process():
    alone = parallel.BATCHES_WITHOUT_HELP
    workers = list(parallel.starmap(os.getpid, [()] * (alone + 2)))
    assert [worker == os.getpid() for worker in workers] == [True] * alone + [False] * 2


def test_helpers_store_and_recheck_what_one_process_does(db, helped_at_once):
    FoodEdit.objects.create(name="zorblax", alias_of="peanut")
    drafts = [draft(line, ["100 g rice", line]) for line in LINES]
    expected = stored(add("alone", [drafts]))
    helped = add("helped", [[one] for one in drafts])
    assert stored(helped) == expected and "peanuts" in helped[2].allergens
    helped.update(allergens=[], table_version="")
    derive.rederive([recipe.pk] for recipe in helped)
    assert stored(helped) == expected


def test_a_food_edited_while_a_batch_waits_counts_in_that_batch(db, helped_at_once):
    def batches():
        yield [draft("First", ["100 g rice"])]
        yield [draft("Waiting", ["100 g zorblax"])]
        FoodEdit.objects.create(name="zorblax", alias_of="peanut")

    assert "peanuts" in add("edited", batches())[1].allergens


def test_helpers_end_with_a_killed_parent():
    code = (
        "import itertools, os; from foodsite.recipes import parallel\n"
        "for pid in parallel.starmap(os.getpid, itertools.repeat(())):\n"
        "    if pid != os.getpid(): print(pid, flush=True); input()"
    )
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as parent:
        helper = psutil.Process(int(parent.stdout.readline()))
        parent.kill()

    def has_ended():
        try:
            return helper.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert wait_for(has_ended, "the helper to end")
