"""Links and saved files as the manual describes them, made without the page's own code."""

import base64
import json
import zlib
from pathlib import Path

FIXTURES = Path(__file__).parent / "fixtures"
PREFIX = "#state="

_FILLABLE = """
for (const [owner, name] of [[IDBObjectStore, "put"], [Storage, "setItem"]]) {
  const write = owner.prototype[name];
  owner.prototype[name] = function (...given) {
    const full = document.cookie.includes("full=True") && this !== sessionStorage;
    if (full) throw new DOMException("", "QuotaExceededError");
    return write.apply(this, given);
  };
}"""


def version_1():
    return json.loads((FIXTURES / "version-1.json").read_text("utf-8"))


def pack(document):
    content = document if isinstance(document, bytes) else json.dumps(document).encode()
    return PREFIX + base64.urlsafe_b64encode(zlib.compress(content)).decode().rstrip("=")


def unpack(link):
    return json.loads(zlib.decompress(base64.urlsafe_b64decode(link.split(PREFIX)[1] + "==")))


def button(playground, name):
    return playground.page.get_by_role("button", name=name, exact=True)


def points_of(stored):
    """The points of a stored document, as the page holds them."""
    data = stored["data"]
    rows = zip(*(column["values"] for column in data["inputs"]), strict=True)
    y = data["target"]["values"]
    test = [row in data["test_rows"] for row in range(len(y))]
    return {"X": [list(row) for row in rows], "y": y, "test": test}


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
    playground.settle()


def reload(playground):
    playground.page.reload()
    playground.settle()


def go_back(playground):
    playground.page.go_back()
    playground.settle()


def draw(playground, count):
    """Start a drawing with the pencil, click some points, and return them."""
    playground.page.get_by_role("button", name="Draw your own").click()
    for at in range(count):
        playground.js("actions.chooseBrush(arg)", (-1) ** at)
        playground.page.mouse.click(*playground.pixel(at / 4 - 0.8, (-1) ** at / 2))
    playground.until("state.doc.points.y.length === arg", count)
    return playground.doc["points"]


def earlier_work(playground):
    """Open the Share dialog, and return the rows of its list."""
    button(playground, "Share").click()
    playground.page.wait_for_selector("dialog:not([aria-busy])")
    return playground.page.locator(".earlier li")


def kept_points(playground):
    """The points of each piece of earlier work, newest first, as its Save button gives them."""
    kept = []
    for row in earlier_work(playground).all():
        with playground.page.expect_download() as download:
            row.get_by_text("Save", exact=True).dispatch_event("click")
        kept.append(points_of(json.loads(download.value.path().read_text("utf-8"))))
    playground.page.keyboard.press("Escape")
    return kept


def allow_filling_storage(playground):
    """Returns a switch. While it is on, every write that would outlast the tab is refused."""
    context = playground.page.context
    context.add_init_script(_FILLABLE)
    playground.page.evaluate(f"() => {{ {_FILLABLE} }}")
    return lambda full: context.add_cookies(
        [{"name": "full", "value": str(full), "url": playground.url}]
    )


def message(playground, text):
    toast = playground.page.locator(".toast", has_text=text)
    toast.wait_for()
    return toast.inner_text()
