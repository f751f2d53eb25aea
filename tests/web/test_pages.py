"""The page, its files and the headers that confine it."""

import gzip
import re

import pytest

from svm_core.web.assets import PAGE_ROOT, plotly_url
from svm_core.web.config import ServerConfig
from svm_core.web.factory import create_app

GZIP = {"Accept-Encoding": "gzip"}


def policy(client, path):
    response = client.get(path)
    assert response.status_code == 200
    return response.headers["Content-Security-Policy"]


def test_health(client):
    assert client.get("/healthz").json == {"status": "ok"}


def test_the_page_may_load_only_from_its_own_server_and_may_not_be_framed(client):
    assert "default-src 'self'" in policy(client, "/")
    assert "unsafe-eval" not in policy(client, "/")
    assert "frame-ancestors 'none'" in policy(client, "/")


def test_the_embed_view_may_be_framed_by_anyone_or_by_those_named(client):
    assert "frame-ancestors" not in policy(client, "/embed")
    restricted = create_app(ServerConfig(frame_ancestors="https://example.edu")).test_client()
    assert policy(restricted, "/embed").endswith("frame-ancestors https://example.edu")


def test_plotly_is_served_compressed_and_immutable(client):
    assert plotly_url() in client.get("/").text
    response = client.get(plotly_url(), headers=GZIP)
    assert response.cache_control.immutable
    assert gzip.decompress(response.data) == client.get(plotly_url()).data
    assert b"plotly.js v" in client.get(plotly_url()).data[:100]


def test_a_module_is_compressed_and_revalidated(client):
    module = next((PAGE_ROOT / "static" / "js").glob("*.js"))
    response = client.get(f"/static/js/{module.name}", headers=GZIP)
    assert response.mimetype.endswith("/javascript")
    assert gzip.decompress(response.data) == module.read_bytes()
    assert response.cache_control.no_cache
    again = client.get(
        f"/static/js/{module.name}", headers={"If-None-Match": response.headers["ETag"]}
    )
    assert again.status_code == 304


@pytest.mark.parametrize("name", ["../app.py", "..%2Fapp.py", "js", "none.js", "a%00b", "a" * 999])
def test_only_files_under_static_are_served(client, name):
    assert client.get(f"/static/{name}").status_code == 404


def test_the_page_names_no_address_from_the_root(client):
    addresses = re.findall(r'(?:src|href|data-root)="([^"]*)"', client.get("/").text)
    assert len(addresses) > 3
    assert [address for address in addresses if address.startswith("/")] == []


def test_defaults_are_loopback_and_no_debugger(monkeypatch):
    monkeypatch.delenv("SVM_HOST", raising=False)
    monkeypatch.setenv("FLASK_DEBUG", "1")
    assert ServerConfig().host == "127.0.0.1"
    assert not create_app().debug
