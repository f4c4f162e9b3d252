import json
import os
import re
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
import urllib3

pytest.importorskip("fastapi_offline")

from spacy_quotes.io.serving import schema  # noqa: E402
from spacy_quotes.io.serving.app import BODY_BYTES  # noqa: E402

DOCUMENT = {"id": "a1", "desk": "city", "text": '🙂 "It is late," said Ada.'}


@pytest.fixture(scope="module")
def server(plugin, tmp_path_factory):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    folder = tmp_path_factory.mktemp("server")
    call = ["serve", "--port", str(port), "--pipeline", plugin / "pipeline"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(plugin), prepend=os.pathsep)
        command = [sys.executable, "-m", "spacy_quotes.cli", *call]
        process = psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    try:
        with urllib3.HTTPConnectionPool(
            "127.0.0.1", port, maxsize=8, timeout=120, retries=False
        ) as pool:
            pool.request(
                "GET", "/health", retries=urllib3.Retry(600, backoff_factor=0.2, backoff_max=0.2)
            )
            pool.process, pool.folder = process, folder
            yield pool
    finally:
        process.kill()
        process.wait()


def test_the_record_is_that_of_the_command(server, extract):
    (expected,) = extract("-", "--input-format", "jsonl", stdin=json.dumps(DOCUMENT)).records
    del expected["fingerprint"]
    record = server.request("POST", "/extract", json=DOCUMENT).json()
    assert record == expected
    assert schema.Record(**record).model_dump(mode="json") == record


def test_concurrent_clients_get_their_own_records_from_one_model(server):
    def post(number):
        document = {"id": number, "text": f'"Number {number}," said Ada.'}
        return server.request("POST", "/extract", json=document).json()["quotes"][0]["text"]

    with ThreadPoolExecutor(8) as clients:
        assert list(clients.map(post, range(80))) == [f"Number {n}," for n in range(80)]
    assert len((server.folder / "loads").read_text().split()) == 1


def test_it_is_healthy_while_it_works(server, wait_until):
    with ThreadPoolExecutor(1) as client:
        slow = client.submit(server.request, "POST", "/extract", json={"text": "WAIT"})
        wait_until((server.folder / "waiting").exists)
        assert server.request("GET", "/health").json() == {"status": "ok"}
        assert not slow.done()
        (server.folder / "go").touch()
    assert slow.result().status == 200


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"", 400, "not valid JSON"),
        (b'{"text": "cut', 400, "not valid JSON"),
        (b'{"text": "caf\xe9"}', 400, "not UTF-8"),
        (b"[" * 100_000, 400, "nested too deeply"),
        (b'["a"]', 422, "expected an object"),
        (b'{"title": "a"}', 422, 'no field "text"'),
        (b'{"text": 3}', 422, "must be text"),
        (b'{"text": "a", "characters": [{}]}', 422, 'needs a "name"'),
        (b'{"text": "RAISE"}', 422, "oops"),
        (b'{"text": "a", "characters": [{"name": "A", "gender": "\\ud83d"}]}', 422, "gender"),
        (b'{"text": "a", "id": ["\\ud83d"], "\\ud83d": 1}', 422, "id"),
        (b'{"\\ud83d": 1}', 422, "no field"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_malformed_body_is_refused(server, body, status, cause):
    answer = server.request("POST", "/extract", body=body)
    assert answer.status == status
    assert cause in answer.json()["detail"]
    assert "--" not in answer.json()["detail"]


@pytest.mark.parametrize("chunked", [False, True])
def test_an_oversize_body_is_refused(server, chunked):
    body = json.dumps({"text": "a" * BODY_BYTES}).encode()
    answer = server.request("POST", "/extract", body=body, chunked=chunked)
    assert (answer.status, answer.json()["detail"]) == (
        413,
        "the body is over the limit of 10,000,000 bytes",
    )


def test_half_an_emoji_is_read(server):
    body = b'{"text": "\\ud83d \\"No,\\" said Ada.", "note": "\\ud83d"}'
    assert server.request("POST", "/extract", body=body).json()["quotes"][0]["spans"] == [[3, 6]]


def test_the_docs_need_no_other_site(server):
    page = server.request("GET", "/docs").data.decode()
    assert "://" not in page
    parts = re.findall(r'(?:src|href)="(.*?)"', page)
    assert [server.request("GET", part).status for part in parts] == [200] * 3
    assert set(server.request("GET", "/openapi.json").json()["paths"]) == {"/extract", "/health"}


def test_it_listens_on_loopback_alone(server):
    listening = [each for each in server.process.net_connections() if each.status == "LISTEN"]
    assert [each.laddr.ip for each in listening] == ["127.0.0.1"]


def test_the_extra_is_named(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert "spacy-quotes[serve]" in run("serve", status=2).stderr
