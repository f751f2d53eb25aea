"""`show` in a real JupyterLab, reached directly and through jupyter-server-proxy."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from benchmarks.server import ROOT, free_port, wait_until_healthy

pytestmark = pytest.mark.slow

CELLS = [
    # Far too many digits for a link.
    "import numpy as np, svm_core, sklearn.svm\n"
    "X = np.random.default_rng(0).normal(size=(3000, 2))\n"
    "page = svm_core.show(X, X[:, 0] > 0, sklearn.svm.SVC(kernel='linear', C=3))",
    "import time\n"
    "for _ in range(600):\n"
    "    time.sleep(0.1 * (len(page.y) == 3000))\n"
    "print('Back:', page.X.shape, (page.X[:3000] == X).all(), page.settings['C'])",
]


@contextmanager
def jupyter_lab(folder, proxy):
    cells = [
        {
            "cell_type": "code",
            "source": source,
            "metadata": {},
            "outputs": [],
            "execution_count": None,
        }
        for source in CELLS
    ]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = {"cells": cells, "metadata": kernel, "nbformat": 4, "nbformat_minor": 4}
    (folder / "svm.ipynb").write_text(json.dumps(notebook))
    port = free_port()
    server = {
        "ip": "127.0.0.1",
        "port": port,
        "base_url": "/user/a/",
        "allow_root": True,
        "jpserver_extensions": {"jupyter_server_proxy": proxy},
    }
    # Without the last three, JupyterLab would ask other hosts for news and extensions.
    lab = {
        "open_browser": False,
        "news_url": None,
        "extension_manager": "readonly",
        "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    }
    config = {"ServerApp": server, "LabApp": lab, "IdentityProvider": {"token": "test"}}
    (folder / "config.json").write_text(json.dumps(config))
    homes = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    environment = os.environ | dict.fromkeys(homes, str(folder)) | {"PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-m", "jupyterlab", "--config", "config.json"]
    with subprocess.Popen(command, cwd=folder, env=environment) as process:
        try:
            wait_until_healthy(process, port, "/user/a/api")
            yield f"http://127.0.0.1:{port}/user/a/"
        finally:
            process.terminate()


@pytest.mark.parametrize("proxy", [False, True])
def test_the_page_appears_in_the_cell_and_gives_its_points_back(browser, tmp_path, proxy):
    with (
        jupyter_lab(tmp_path, proxy) as lab,
        browser.new_context(viewport={"width": 1500, "height": 1200}) as context,
    ):
        page = context.new_page()
        page.set_default_timeout(180_000)
        page.goto(f"{lab}lab/tree/svm.ipynb?token=test")
        page.get_by_text("| Idle").wait_for()
        editors = page.locator(".jp-Cell .cm-content")
        editors.first.press("Control+Enter")

        frame = page.frame_locator('iframe[title="SVM Playground"]')
        frame.locator("body[data-settled]").wait_for()
        address = page.get_by_title("SVM Playground").get_attribute("src")
        assert address.startswith("/user/a/proxy/" if proxy else "http://127.0.0.1:")
        expect(frame.locator("#verdict")).to_contain_text("Converged")
        frame.locator("#surface").click(position={"x": 15, "y": 15})

        editors.last.press("Control+Enter")
        expect(page.locator(".jp-OutputArea").last).to_contain_text("Back: (3001, 2) True 3")
