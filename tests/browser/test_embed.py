import html
import re

from tests.browser.sharing import button, pack, unpack, version_1

STORAGE = """async () => {
  const { createStore, entries } = await import("/static/vendor/idb-keyval/index.js");
  const work = await entries(createStore("svm-playground", "work"));
  return JSON.stringify([{...sessionStorage}, {...localStorage}, work]);
}"""


def visible_controls(page):
    controls = page.locator("[data-control]:visible").all()
    return {control.get_attribute("data-control") for control in controls}


def test_the_snippet_frames_the_model_with_the_chosen_controls(open_playground, tmp_path):
    playground = open_playground()
    playground.load_dataset("circles", {"solver": "exact", "C": 5})
    playground.js("actions.setView({tab: 'inspector'})")
    button(playground, "Share").click()
    button(playground, "Embed…").click()
    dialog = playground.page.get_by_role("dialog", name="Embed")
    dialog.get_by_label("Kernel", exact=True).uncheck()
    dialog.get_by_label("Tolerance").check()
    dialog.get_by_label("Verdict").check()
    assert playground.accessibility_violations() == []
    snippet = dialog.get_by_label("Embed code").input_value()

    slide = tmp_path / "slide.html"
    slide.write_text(snippet)
    reader = playground.page.context.new_page()
    reader.goto(slide.as_uri())
    [frame] = reader.main_frame.child_frames
    frame.get_by_text("Converged").first.wait_for()
    assert visible_controls(frame) == {"legend", "train", "C", "gamma", "tolerance", "verdict"}
    assert frame.get_by_role("button", name="Share").count() == 0
    assert frame.evaluate("document.documentElement.scrollHeight <= innerHeight")

    embed = open_playground(html.unescape(re.search(r'src="(.*?)"', snippet)[1]))
    assert embed.snapshot["machines"] == playground.snapshot["machines"]
    assert embed.accessibility_violations() == []


def test_an_embed_leaves_the_viewers_work_alone_and_links_to_the_full_page(playground):
    playground.load_points([[0, 0], [1, 1]], [-1, 1])
    work, page = playground.doc, playground.page
    playground.until("location.hash !== ''")
    playground.expect_error("favicon")
    page.goto(f"{playground.url}/static/icon.svg")
    stored = page.evaluate(STORAGE)

    page.goto(f"{playground.url}/embed{pack(version_1())}")
    playground.settle()
    assert visible_controls(page) == {"legend"}
    link = page.get_by_role("link", name="Open in SVM Playground")
    playground.until("document.querySelector('.embed-link').hash !== ''")
    before = link.get_attribute("href")
    playground.set_settings(C=99)
    playground.until("document.querySelector('.embed-link').href !== arg", before)
    assert unpack(link.get_attribute("href"))["settings"]["C"] == 99
    page.goto(f"{playground.url}/static/icon.svg")
    assert page.evaluate(STORAGE) == stored

    page.goto(playground.url)
    playground.settle()
    assert playground.doc == work
