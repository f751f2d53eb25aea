import pytest

# For each view, what is there once it has been drawn in full.
VIEWS = [
    ({"tab": "inspector"}, "#point-sum table"),
    ({"tab": "compare"}, "#compare-chart .trace"),
    ({"tab": "lift"}, "#lift-chart canvas"),
    ({"tab": "judge"}, "#judge-importance table"),
    ({"tab": "tune", "search": "map"}, '[data-phase="complete"] ~ * #tune-map'),
    ({"tab": "tune", "search": "C"}, "#sweep-chart .trace"),
]


@pytest.mark.parametrize(("scheme", "width"), [("light", 390), ("dark", 1280)])
def test_every_tab_passes_axe_and_fits_the_screen(open_playground, scheme, width):
    playground = open_playground(color_scheme=scheme, viewport={"width": width, "height": 720})
    page = playground.page
    playground.load_dataset("blobs", size=60, noise=0.8, test_share=0.2)
    playground.js("actions.select(state.run.trained.trainRows[0])")
    for view, drawn in VIEWS:
        playground.js("actions.setView(arg)", view)
        page.wait_for_selector(drawn)
        if view["tab"] == "compare":
            page.get_by_role("button", name="Pin this model").click()
        playground.settle()
        assert playground.accessibility_violations() == [], view
        for part in ("html", f"#panel-{view['tab']}"):
            assert page.locator(part).evaluate("(box) => box.scrollWidth <= box.clientWidth"), view
