"""Work outlasts its tab, and tabs never write over each other's."""

import pytest

from tests.browser.playground import Playground
from tests.browser.sharing import button, kept_points, message, reload


@pytest.fixture
def new_tab(playground):
    """Opens another tab of the same browser."""
    tabs = []

    def open_tab(page=None):
        tabs.append(Playground(page or playground.page.context.new_page(), playground.url))
        tabs[-1].expect_error("favicon")
        tabs[-1].page.goto(playground.url)
        tabs[-1].settle()
        return tabs[-1]

    yield open_tab
    assert [problem for tab in tabs for problem in tab.problems()] == []


def draw(tab, count):
    tab.load_points([[at, at % 2] for at in range(count)], [at % 2 for at in range(count)])
    return tab.doc


def close(tab):
    with tab.page.expect_event("close"):
        tab.page.close(run_before_unload=True)


def listed(tab):
    return sorted(len(points["y"]) for points in kept_points(tab))


def test_a_new_page_offers_the_work_of_a_closed_tab(playground, new_tab):
    work = draw(playground, 3)
    close(playground)

    tab = new_tab()
    assert tab.doc["source"]["name"] == "moons"
    message(tab, "3 points")
    button(tab, "Bring it back").click()
    tab.settle()
    assert tab.doc == work
    assert listed(tab) == []


def test_two_tabs_that_go_on_from_the_same_work_keep_an_entry_each(playground, new_tab):
    draw(playground, 3)
    reload(playground)
    second = new_tab()
    button(second, "Bring it back").click()
    second.settle()
    second.js("actions.removePoints([0])")
    playground.click_at(0.5, 0.5)
    close(playground)
    close(second)
    assert listed(new_tab()) == [2, 4]


def test_the_untouched_example_is_not_offered(playground, new_tab):
    playground.open_tab("inspector")
    close(playground)
    tab = new_tab()
    assert tab.page.locator(".toast").count() == 0
    assert listed(tab) == []
