from datetime import timedelta

import numpy as np
import pytest
from django.db.models import F
from django.utils import timezone

from foodsite.catalogue.shelf import current_build
from foodsite.catalogue.suitability import conflicts, shelf_of
from foodsite.datasets import builds, jobs, preparation, store
from foodsite.datasets.models import Build, Job
from foodsite.recipes.models import Interaction, Recipe
from foodsite.recommend.data import Kind
from tests.factories import draft, own_recipe, public_recipes, set_eater

pytestmark = pytest.mark.django_db


@pytest.fixture
def tiny_builds(monkeypatch, settings, tmp_path):
    """Builds of one small step, in a storage folder of their own."""
    settings.MEDIA_ROOT = tmp_path
    builds.code_version()  # cached while the real steps are registered
    monkeypatch.setattr(builds, "_steps", {"step": (lambda context: {"a": np.arange(3)}, 1)})


def build():
    return Build.objects.get(pk=jobs.run_inline("build").result["build"])


def age_builds(by):
    Build.objects.update(started_at=F("started_at") - by)
    Recipe.objects.update(changed_at=F("changed_at") - by)


def queued_builds():
    return Job.objects.filter(kind="build", state=Job.State.QUEUED).count()


def test_arrays_come_back_as_they_were_saved(tiny_builds):
    arrays = {"empty": np.empty((0, 4), np.float32), "a.b": np.array([1, 2]), "one": np.array(7)}
    store.save("folder", "step", arrays)
    store.save("folder", "nothing", {})
    np.testing.assert_equal(store.load("folder", "step"), arrays)
    assert store.load("folder", "nothing") == {}


def test_a_failed_build_leaves_the_old_model_and_no_files(tiny_builds, tmp_path):
    good = build()
    builds._steps["broken"] = (lambda context: 1 / 0, 1)
    assert jobs.run_inline("build").state == Job.State.FAILED
    assert Build.objects.latest() == good
    assert [path.name for path in (tmp_path / "builds").iterdir()] == [good.folder]


@pytest.mark.prunes_builds
def test_a_replaced_build_stays_for_its_readers_and_goes_later(tiny_builds):
    first = build()
    age_builds(timedelta(days=1))
    *_, fourth = build(), build(), build()
    assert store.load(first.folder, "step")["a"].tolist() == [0, 1, 2]
    store.save("left-by-a-killed-build", "step", {})
    age_builds(builds.KEEP_REPLACED)
    build()
    assert store.exists(fourth.folder)
    assert not store.exists(first.folder) and not store.exists("left-by-a-killed-build")


def test_new_interactions_bring_a_rebuild_after_an_hour(account):
    Interaction.objects.create(person=account.person, recipe=Recipe.objects.first(), kind=Kind.KEPT)
    builds.queue_if_due()
    assert queued_builds() == 0
    age_builds(builds.REBUILD_AFTER)
    builds.queue_if_due()
    builds.queue_if_due()
    assert queued_builds() == 1


def test_an_idle_site_is_not_rebuilt(account):
    age_builds(timedelta(days=9))
    own_recipe(account, "Toast", ["2 slices bread"])
    builds.queue_if_due()
    assert queued_builds() == 0


def test_recipes_that_an_interrupted_import_published_bring_a_rebuild():
    public_recipes([draft("Toast", ["2 slices bread"])])
    builds.queue_if_due()
    assert queued_builds() == 1


def test_a_failed_build_is_not_tried_again_at_once():
    public_recipes([draft("Toast", ["2 slices bread"])])
    Job.objects.create(kind="build", state=Job.State.FAILED, finished_at=timezone.now())
    builds.queue_if_due()
    assert queued_builds() == 0


def test_a_prepared_site_is_left_alone():
    before = Job.objects.count()
    assert preparation.is_prepared()
    preparation.prepare_site()
    assert Job.objects.count() == before


@pytest.fixture
def upgraded_large_site(account, monkeypatch):
    """A new food table has made recipes stale, and there are too many to recheck at once."""
    monkeypatch.setattr(preparation, "QUICK_RECIPES", 2)
    (imported,) = public_recipes([draft("Imported rice", ["100 g rice"])], abridged=True)
    own = own_recipe(account, "My rice", ["100 g rice"])
    starter = Recipe.objects.filter(dataset__key="starter").first()
    Recipe.objects.filter(pk__in=[imported.pk, own.pk, starter.pk]).update(table_version="old")
    return imported


def test_an_upgraded_large_site_serves_its_old_model_and_queues_the_rest(
    upgraded_large_site, account
):
    served = current_build()
    preparation.prepare_site(hurry=True)
    assert current_build() is served
    assert queued_builds() == 1
    assert list(Recipe.objects.stale()) == [upgraded_large_site]
    bars = set_eater(account, diets=["vegan"]).bars()
    (barred,) = conflicts(shelf_of(list(Recipe.objects.stale())), bars)
    assert [bar.kind for bar in barred] == ["unchecked"]


def test_an_upgraded_large_site_never_serves_arrays_of_another_layout(upgraded_large_site):
    Build.objects.update(code_version="older")
    preparation.prepare_site(hurry=True)
    assert builds.is_usable()
    assert (list(Recipe.objects.stale()), queued_builds()) == ([upgraded_large_site], 1)


def test_commands_wait_for_the_whole_upgrade(upgraded_large_site):
    preparation.prepare_site()
    assert not builds.is_behind()
