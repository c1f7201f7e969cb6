"""The worker thread inside the server, in real processes."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests import services
from tests.gate import Gate
from tests.server import Site, wait_for
from tests.visitor import Visitor

BUILDS = "SELECT id FROM datasets_build"


@pytest.fixture
def gate(tmp_path):
    gate = Gate(tmp_path / "gate")
    gate.close()
    return gate


@pytest.fixture
def site(fresh_site, gate):
    fresh_site.environment |= gate.environment | {"REDIS_URL": ""}
    fresh_site.queue_build()
    return fresh_site


def test_pages_work_during_a_build_and_a_killed_build_runs_again(site, gate):
    with site.serving():
        (builder,) = gate.wait_for_processes(1)
        assert builder != site.server.pid
        assert Visitor(site).sign_up("ada").get("/recipes/").status_code == 200
        lease = "SELECT lease_until FROM datasets_job WHERE state = 'running'"
        first = site.rows(lease)
        wait_for(lambda: site.rows(lease) != first, "a heartbeat")
        os.kill(builder, signal.SIGKILL)
        gate.open()
        site.wait_for_jobs()
    assert site.last_job() == ("done", 2)
    assert len(site.rows(BUILDS)) == 2


def test_a_stopped_or_killed_server_takes_up_its_job_when_started_again(site, gate):
    with site.serving():
        gate.wait_for_processes(1)
        site.server.terminate()
        assert site.server.wait(60) == 0
        assert site.last_job() == ("queued", 0)
    with site.serving():
        gate.wait_for_processes(2)
    assert site.last_job() == ("running", 1)
    site.rows("UPDATE datasets_job SET lease_until = '2999-01-01 00:00:00'")  # waiting is no use
    gate.open()
    with site.serving():
        site.wait_for_jobs()
    assert site.last_job() == ("done", 2)
    assert "Traceback" not in site.log.read_text()


def test_a_cancelled_build_publishes_nothing(site, gate):
    with site.process(
        "foodsite", "run_job", str(site.rows("SELECT max(id) FROM datasets_job")[0][0])
    ) as child:
        gate.wait_for_processes(1)
        site.shell("from foodsite.datasets import jobs; jobs.cancel(Job.objects.latest('pk').pk)")
        gate.open()
        assert child.wait(120) == 0
    assert site.last_job() == ("cancelled", 1)
    assert len(site.rows(BUILDS)) == len(list((site.home / "storage" / "builds").iterdir())) == 1


def test_the_server_shows_a_holding_page_until_it_has_a_model(site, gate):
    site.rows("UPDATE datasets_build SET code_version = 'older'")
    site.url = f"http://127.0.0.1:{(port := services.free_port())}"
    with site.process("foodsite", "--port", str(port)):
        gate.wait_for_processes(1)
        visitor = Visitor(site)
        assert visitor.get("/healthz").status_code == 503
        assert "getting ready" in visitor.get("/").text
        gate.open()
        wait_for(lambda: visitor.get("/healthz").status_code == 200, "the site to open")


def test_two_processes_preparing_one_empty_site_do_the_work_once(tmp_path):
    site = Site(tmp_path)
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(site.run, ["prepare", "prepare"]))
    assert [run.returncode for run in runs] == [0, 0], [run.stderr for run in runs]
    done = site.rows("SELECT kind, state FROM datasets_job ORDER BY id")
    assert done == [("cookbook", "done"), ("build", "done")]
