"""The HTTP routes."""

import io
import json
import socket
import zipfile

import pytest

from foulee_bridge._module import module_folder, practice_folder, version


def test_any_page_may_read_health_and_nothing_else(start):
    bridge = start(practice_secret="demo")
    health = bridge.fetch("/health?t=1", Origin="https://table.example")
    assert json.loads(health.body) == {"ok": True, "name": "foulee", "version": version(), "protocol": 1}
    assert health.headers["Access-Control-Allow-Origin"] == "*"
    assert bridge.fetch("/health", "OPTIONS").headers["Access-Control-Allow-Private-Network"] == "true"
    for path in ("/", "/module.json", "/practice/pairing.json"):
        assert "Access-Control-Allow-Origin" not in bridge.fetch(path).headers


def test_the_console_is_the_front_page_and_may_load_nothing_foreign(bridge):
    page = bridge.fetch("/")
    assert page.body == (module_folder() / "console" / "index.html").read_bytes()
    assert page.headers["Content-Type"] == "text/html; charset=utf-8"
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]


def test_the_manifest_points_at_a_zip_of_the_files_that_are_served(bridge):
    manifest = json.loads(bridge.fetch("/module.json").body)
    site = f"http://127.0.0.1:{bridge.port}"
    assert (manifest["manifest"], manifest["download"]) == (f"{site}/module.json", f"{site}/foulee.zip")
    archive = zipfile.ZipFile(io.BytesIO(bridge.fetch("/foulee.zip").body))
    assert {"module.json", *manifest["esmodules"]} <= set(archive.namelist())
    for name in archive.namelist():
        page = bridge.fetch(f"/modules/foulee/{name}")
        assert page.body == archive.read(name)
        assert page.headers["Content-Type"] != "application/octet-stream", name
        assert page.headers["Content-Type"].startswith("text/javascript") == name.endswith((".js", ".mjs"))
        assert "tsconfig" not in name and not name.endswith(".d.ts")


def test_behind_tls_the_manifest_says_https(start):
    headers = {"Host": "bridge.example", "X-Forwarded-Proto": "https"}
    page = start(allowed_hosts="bridge.example").fetch("/module.json", **headers)
    assert json.loads(page.body)["download"] == "https://bridge.example/foulee.zip"


def test_head_gives_the_length_and_no_body(bridge):
    with socket.create_connection(("127.0.0.1", bridge.port)) as line:
        line.sendall(b"HEAD /health HTTP/1.1\r\nHost: localhost\r\n\r\n")
        answer = line.makefile("rb").read()
    assert answer.endswith(b"\r\n\r\n")
    assert b"Content-Length: %d\r\n" % len(bridge.fetch("/health").body) in answer


def test_the_pages_are_read_only(bridge):
    assert bridge.fetch("/health", "DELETE").status == 405


@pytest.mark.parametrize(
    "path",
    [
        "/modules/foulee/../pyproject.toml",
        "/modules/foulee/%2e%2e/pyproject.toml",
        "/modules/foulee/..\\pyproject.toml",
        "/modules/foulee/",
        "/foulee.sqlite3",
        "/%00",
        "/practice/",
        "/practice/pairing.json",
    ],
)
def test_nothing_outside_the_map_is_served(bridge, path):
    assert bridge.fetch(path).status == 404


def test_the_demo_serves_the_practice_table_with_a_secret_for_its_own_page(start):
    bridge = start(practice_secret="for this demo")
    assert bridge.fetch("/practice/?lang=fr").body == (practice_folder() / "index.html").read_bytes()
    assert bridge.fetch("/practice").headers["Location"] == "/practice/"
    pairing = json.loads(bridge.fetch("/practice/pairing.json").body)
    assert bridge.connect(f"http://127.0.0.1:{bridge.port}").hello(**pairing)["ok"]
    assert not bridge.connect("https://stranger.example").hello(**pairing)["ok"]
