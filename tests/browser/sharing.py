"""Links and saved files as the manual describes them, made without the page's own code."""

import base64
import json
import zlib
from pathlib import Path

FIXTURES = Path(__file__).parent / "fixtures"
PREFIX = "#state="


def version_1():
    return json.loads((FIXTURES / "version-1.json").read_text("utf-8"))


def pack(document):
    content = document if isinstance(document, bytes) else json.dumps(document).encode()
    return PREFIX + base64.urlsafe_b64encode(zlib.compress(content)).decode().rstrip("=")


def unpack(link):
    return json.loads(zlib.decompress(base64.urlsafe_b64decode(link.split(PREFIX)[1] + "==")))


def button(playground, name):
    return playground.page.get_by_role("button", name=name, exact=True)


def saved_by(playground, name):
    """Press a button, and return the path of the file that it downloads."""
    with playground.page.expect_download() as download:
        button(playground, name).click()
    return download.value.path()


def open_file(playground, path):
    button(playground, "Share").click()
    with playground.page.expect_file_chooser() as chooser:
        button(playground, "Open file…").click()
    chooser.value.set_files(path)


def follow(playground, fragment):
    """Paste a link over the address of the open page."""
    playground.page.goto(f"{playground.url}/{fragment}")


def reload(playground):
    playground.page.reload()
    playground.settle()


def message(playground, text):
    toast = playground.page.locator(".toast", has_text=text)
    toast.wait_for()
    return toast.inner_text()
