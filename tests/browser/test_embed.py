import html
import re

import pytest

from tests.browser.sharing import button, pack, unpack, version_1

STORAGE = """async () => {
  const { createStore, entries } = await import("/static/vendor/idb-keyval/index.js");
  const work = await entries(createStore("svm-playground", "work"));
  return JSON.stringify([{...sessionStorage}, {...localStorage}, work]);
}"""
CUT_OFF = """[...document.querySelectorAll(".chosen")]
  .filter((control) => control.offsetWidth > 0)
  .filter((control) => control.getBoundingClientRect().right > innerWidth + 1)
  .map((control) => control.dataset.control)"""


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
    frame.locator("#verdict", has_text="Converged").wait_for()
    ticked = {"legend", "train", "timeline", "C", "gamma", "tolerance", "verdict"}
    assert visible_controls(frame) == ticked
    assert frame.get_by_role("button", name="Share").count() == 0
    assert frame.evaluate("document.documentElement.scrollHeight <= innerHeight")

    embed = open_playground(html.unescape(re.search(r'src="(.*?)"', snippet)[1]))
    assert embed.snapshot["machines"] == playground.snapshot["machines"]
    assert embed.accessibility_violations() == []


@pytest.mark.edition("server")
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


@pytest.mark.slow
def test_every_control_is_usable_beside_the_plot_from_320_pixels_up(open_playground):
    embed = open_playground("/embed", folded=True)
    page = embed.page
    controls = page.locator("[data-control]")
    names = sorted(set(controls.evaluate_all("(all) => all.map((one) => one.dataset.control)")))
    faults = []
    for width in (320, 680, 1000):
        page.set_viewport_size({"width": width, "height": 560})
        for chosen in [*([name] for name in names), names, ["C", "scores"]]:
            embed.js("load('controls/chosen.js').then(({ showOnly }) => showOnly(arg))", chosen)
            plot = page.locator("#surface").bounding_box()
            if min(plot["width"], plot["height"]) < 150 or page.evaluate(CUT_OFF):
                faults.append((width, chosen[:3], plot, page.evaluate(CUT_OFF)))
    assert faults == []

    embed.js("load('controls/chosen.js').then(({ showOnly }) => showOnly(['tabs']))")
    assert "Converged" in page.locator("#panel-report").inner_text()


def test_a_sandboxed_frame_runs_the_embed_or_says_what_it_needs(playground, tmp_path):
    allowed = ["allow-scripts", "allow-scripts allow-same-origin"]
    slide = tmp_path / "slide.html"
    slide.write_text(
        "".join(
            f'<iframe sandbox="{some}" src="{playground.url}/embed"></iframe>' for some in allowed
        )
    )
    reader = playground.page.context.new_page()
    reader.goto(slide.as_uri())
    reader.frame_locator("iframe >> nth=0").get_by_text(allowed[1]).wait_for()
    reader.frame_locator("iframe >> nth=1").get_by_text("Converged").first.wait_for(
        state="attached"
    )
