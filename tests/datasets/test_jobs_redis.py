"""A larger site, in real processes: Redis, and web processes and workers that share storage."""

import os
import signal
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pytest

from foodsite.datasets import builds, fan_out, store
from foodsite.datasets.models import Build
from foodsite.recipes.models import Interaction, Person, Recipe
from foodsite.recommend import model
from foodsite.recommend.data import Kind
from tests import services
from tests.gate import Gate
from tests.server import Site
from tests.visitor import Visitor

BUILDS = "SELECT folder FROM datasets_build ORDER BY id"


@pytest.fixture
def gate(tmp_path):
    return Gate(tmp_path / "gate")


@pytest.fixture
def redis_port():
    return services.free_port()


@pytest.fixture
def site(fresh_site, gate, redis_port):
    fresh_site.environment |= gate.environment | {"REDIS_URL": f"redis://127.0.0.1:{redis_port}"}
    return fresh_site


def test_blocks_from_other_workers_give_the_same_model(db, settings, monkeypatch, rebuild):
    random, recipes = np.random.default_rng(0), Recipe.objects.values_list("pk", flat=True)[:40]
    Interaction.objects.bulk_create(
        Interaction(person=person, recipe_id=pk, kind=Kind.RATED, value=random.integers(1, 6))
        for person in Person.objects.bulk_create(Person() for _ in range(30))
        for pk in random.choice(list(recipes), 12, replace=False).tolist()
    )
    taken = []

    def other_workers(folder, count):
        for index, version in (
            (0, builds.code_version()),
            (0, builds.code_version()),
            (1, "older"),
        ):
            taken.append(fan_out.fit_block(folder, index, version))

    monkeypatch.setattr(model, "OPINIONS_PER_BLOCK", 100)
    monkeypatch.setattr(fan_out, "_send", other_workers)
    folders = []
    for address in ("", "redis://not-used"):
        settings.REDIS_URL = address
        folders.append(Build.objects.get(pk=rebuild()["build"]).folder)
    assert taken == [True, False, False]
    np.testing.assert_equal(*(store.load(folder, "taste") for folder in folders))
    assert not store.exists(folders[1], "_blocks")
    assert fan_out.fit_block(folders[1], 2, builds.code_version()) is False


def test_a_command_builds_although_redis_is_away(site):
    site.rows("UPDATE datasets_build SET code_version = 'older'")
    done = site.run("prepare")
    assert done.returncode == 0, done.stderr
    assert "Building without other workers" in done.stderr


def test_a_lone_worker_finishes_its_own_chord_and_outlives_redis(site, gate, redis_port):
    gate.close()
    with ExitStack() as first_redis:
        first_redis.enter_context(services.redis_server(redis_port))
        with site.serving():
            site.queue_build()
            gate.wait_for_processes(1)
            first_redis.close()
            assert Visitor(site).sign_up("ada").get("/recipes/").status_code == 200
            gate.open()
            site.wait_for_jobs()
            site.queue_build()
            with services.redis_server(redis_port):
                site.wait_for_jobs()
    assert len(site.rows(BUILDS)) == 3


@pytest.mark.skipif(not services.EVERYWHERE, reason="runs with FOODSITE_TEST_SERVICES=1")
@pytest.mark.parametrize("victim", ["the builder", "its helper"])
def test_separate_machines_share_a_build_and_survive_losing_a_worker(
    fresh_site, gate, tmp_path, victim
):
    shared = {name: fresh_site.environment[name] for name in ("DATABASE_URL", "REDIS_URL")}
    shared |= {
        "FOODSITE_STORAGE": str(fresh_site.home / "storage"),
        "FOODSITE_SECRET_KEY": "k" * 50,
    }
    web1, web2, *workers = (Site(tmp_path / name, **shared, **gate.environment) for name in "abcd")
    with ExitStack() as running:
        for web in (web1, web2):
            running.enter_context(web.serving(worker=False))
        processes = [running.enter_context(w.process("foodsite", "worker")) for w in workers]
        visitor = Visitor(web1).sign_up("ada")
        gate.close()
        web1.queue_build()
        arrived = gate.wait_for_processes(2)
        assert {os.getpgid(pid) for pid in arrived} == {process.pid for process in processes}
        (helper,) = arrived & {process.pid for process in processes}  # the builder is a child
        (builder,) = arrived - {helper}
        os.killpg(os.getpgid(builder if victim == "the builder" else helper), signal.SIGKILL)
        assert visitor.get("/recipes/").status_code == 200
        gate.open()
        web1.wait_for_jobs()
        assert web1.last_job() == ("done", 2 if victim == "the builder" else 1)
        newest = web1.rows(BUILDS)[-1][0]
        for web, process in ((web1, web1.server), (web2, web2.server)):
            visitor.url = web.url
            assert visitor.get("/recipes/").status_code == 200
            assert newest in Path(f"/proc/{process.pid}/maps").read_text()
            assert not (web.home / "storage").exists()
