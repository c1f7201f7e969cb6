import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from foodsite.web import turns


def test_requests_run_one_at_a_time_even_after_one_fails(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN_SECONDS", 600)
    inside = threading.Lock()

    def application(environ, start_response):
        assert inside.acquire(blocking=False)
        threading.Event().wait(0.001)
        inside.release()
        return [str(1 / environ).encode()]

    site = turns.Turns(application)
    with pytest.raises(ZeroDivisionError):
        site(0, None)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(site, [1] * 20, [None] * 20)) == [[b"1.0"]] * 20


def test_a_request_that_hangs_does_not_hold_up_the_next():
    both_inside = threading.Barrier(2, timeout=60)
    site = turns.Turns(lambda environ, start_response: both_inside.wait())
    with ThreadPoolExecutor(2) as pool:
        assert set(pool.map(site, [{}, {}], [None, None])) == {0, 1}
