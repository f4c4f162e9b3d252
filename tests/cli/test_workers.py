import json
import socket
import subprocess
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from spacy_quotes.io.documents import Document
from spacy_quotes.io.running import cluster
from spacy_quotes.io.running.ordering import in_order


def loads():
    return Path("loads").read_text().split()


def test_processes_give_the_same_records_in_the_same_order(extract, articles):
    parallel = extract(articles(400, {7: "RAISE"}), "--processes", 2, status=1)
    assert len(set(loads())) == len(loads()) <= 2
    assert parallel.stdout == extract("in.jsonl", status=1).stdout


def test_a_document_that_kills_its_worker_fails_alone(extract, articles):
    records = extract(articles(70, {40: "DIE"}), "--processes", 2, status=1).records
    assert [each["id"] for each in records] == [f"a{n}" for n in range(70)]
    assert [each["id"] for each in records if "worker died" in each.get("error", "")] == ["a40"]


def test_workers_end_with_a_killed_run(start, articles, wait_until):
    run = start(articles(1, {0: "WAIT"}), "--processes", 2)
    wait_until(Path("waiting").exists)
    workers = psutil.Process(run.pid).children()
    run.kill()

    def alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    assert len(workers) >= 2
    wait_until(lambda: not any(map(alive, workers)))


def test_reading_stays_only_a_little_ahead():
    future = SimpleNamespace(done=lambda: False, result=lambda: "[{}]")
    workers = SimpleNamespace(lost=RuntimeError, count=lambda: 2, submit=lambda batch: future)
    documents = iter([Document("a", "", "Words.")] * 10_000)
    next(in_order(workers, documents))
    assert len(list(documents)) > 9_500


def test_a_cluster_that_loses_a_worker_and_then_its_scheduler(
    extract, launch, start, articles, wait_until
):
    distributed = pytest.importorskip("distributed")
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    loopback += ["--scheduler-file", "scheduler.json"]
    scheduler = launch("-m", "dask", "scheduler", "--port", 0, *loopback, **quiet)
    wait_until(lambda: Path("scheduler.json").exists() and Path("scheduler.json").stat().st_size)
    address = json.loads(Path("scheduler.json").read_text())["address"]
    workers = [
        launch("-m", "dask", "worker", "--nthreads", 1, "--no-nanny", *loopback, **quiet)
        for _ in range(2)
    ]
    with distributed.Client(address) as client:
        client.wait_for_workers(2, timeout=120)

    clustered = extract(articles(400, {200: "DIE ONCE"}), "--scheduler", address)
    assert [each.poll() for each in workers].count(None) == 1
    assert len(set(loads())) == len(loads()) <= 2
    assert clustered.stdout == extract("in.jsonl").stdout
    refused = extract("in.jsonl", "--scheduler", address, pipeline="missing", status=2)
    assert "on the cluster, the pipeline missing" in refused.stderr

    run = start(articles(400, {100: "WAIT"}), "--scheduler", address, "-o", "out.jsonl")
    wait_until(Path("waiting").exists)
    scheduler.kill()
    assert "was lost. Run it again with --resume" in run.communicate(timeout=120)[1]
    assert run.returncode == 1


def test_a_scheduler_that_does_not_answer(extract, articles, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        result = extract(articles(1), "--scheduler", address, status=2)
    assert "no Dask scheduler answers" in result.stderr
