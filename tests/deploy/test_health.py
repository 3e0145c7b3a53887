import threading
from datetime import timedelta

import pytest

from config import health


@pytest.mark.parametrize(
    ("alive", "seconds_late", "status", "clock"),
    [(True, 1, 200, "ok"), (True, 11, 503, "late"), (False, 0, 503, "stopped")],
)
def test_health_follows_the_clock(client, db, monkeypatch, alive, seconds_late, status, clock):
    monkeypatch.setattr(health, "PATIENCE_SECONDS", 30)
    monkeypatch.setattr(health, "clock_is_alive", lambda: alive)
    monkeypatch.setattr(health, "clock_lateness", lambda: timedelta(seconds=seconds_late))
    response = client.get("/healthz")
    assert (response.status_code, response.json()) == (status, {"database": "ok", "clock": clock})


def test_a_hung_service_gets_a_quick_answer_and_holds_one_thread(client, monkeypatch):
    release, calls = threading.Event(), []
    probe = health.Probe(lambda: calls.append(1) or (release.wait() and "ok"))
    monkeypatch.setattr(health, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(health, "PROBES", {"database": probe})
    responses = [client.get("/healthz") for _ in range(3)]
    run = probe.ask()
    release.set()
    assert [(each.status_code, each.json()) for each in responses] == [
        (503, {"database": "not answering"})
    ] * 3
    assert (run.result(30), calls) == ("ok", [1])


def test_metrics_need_the_token(client, db, settings):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.METRICS_TOKEN = "open-sesame"
    for wrong in ({}, {"Authorization": "Bearer open"}, {"Authorization": "Bearer é"}):
        assert client.get("/metrics", headers=wrong).status_code == 401
    response = client.get("/metrics", headers={"Authorization": "Bearer open-sesame"})
    assert "# TYPE burncard_" in response.text
