"""Putting a page on this machine's loopback in front of the user, wherever Python is running."""

import atexit
import importlib
import secrets
import sys
import webbrowser
from contextlib import suppress
from importlib import resources
from string import Template

_HEIGHT = 720


def display(port: int, path: str) -> None:
    """In the cell if this is a notebook's kernel, and otherwise in a browser tab."""
    ipython = sys.modules.get("IPython")
    shell = ipython.get_ipython() if ipython else None
    if "google.colab" in sys.modules:
        colab = importlib.import_module("google.colab.output")
        colab.serve_kernel_port_as_iframe(port, path=f"/{path}", height=_HEIGHT)
    elif ipython and hasattr(shell, "kernel"):
        cell = Template((resources.files(__package__) / "cell.html").read_text(encoding="utf-8"))
        html = cell.substitute(id=secrets.token_hex(8), port=port, path=path, height=_HEIGHT)
        plain = f"SVM Playground: http://127.0.0.1:{port}/{path}"
        ipython.display.display({"text/html": html, "text/plain": plain}, raw=True)
    else:
        url = f"http://127.0.0.1:{port}/{path}"
        print(f"SVM Playground: {url}", flush=True)
        is_script = shell is None and not hasattr(sys, "ps1") and not sys.flags.inspect
        if webbrowser.open(url) and is_script:
            _outlive_the_script()


def _outlive_the_script() -> None:
    # scikit-learn, which loads the real data sets, needs this, and it cannot be imported at exit.
    importlib.import_module("concurrent.futures.process")
    atexit.unregister(_wait_for_enter)
    atexit.register(_wait_for_enter)


def _wait_for_enter() -> None:
    with suppress(EOFError, KeyboardInterrupt):
        input("The playground is still open. Press Enter to close it. ")
