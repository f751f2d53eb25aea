"""Work outlasts its tab, and tabs never write over each other's."""

import pytest

from tests.browser.playground import Playground
from tests.browser.sharing import button, message, reload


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
    button(tab, "Share").click()
    button(tab, "Copy link").wait_for()
    summaries = tab.page.locator(".earlier .summary").all_inner_texts()
    return sorted(int(summary.split()[0]) for summary in summaries)


def test_a_new_page_offers_the_work_of_a_closed_tab(playground, new_tab):
    work = draw(playground, 3)
    close(playground)

    tab = new_tab()
    assert tab.doc["source"]["name"] == "moons"
    message(tab, "3 points")
    button(tab, "Bring it back").click()
    assert tab.doc == work
    assert listed(tab) == []


def test_each_tab_keeps_one_entry_through_reloads_and_duplication(playground, new_tab):
    draw(playground, 3)
    reload(playground)
    draw(playground, 4)
    # A tab opened by a page starts with a copy of its session storage, as a duplicate does.
    with playground.page.expect_popup() as popup:
        playground.js("void open('/static/icon.svg')")
    duplicate = new_tab(popup.value)
    draw(duplicate, 5)
    close(playground)
    close(duplicate)
    assert listed(new_tab()) == [4, 5]


def test_the_untouched_example_is_not_offered(playground, new_tab):
    playground.open_tab("inspector")
    close(playground)
    tab = new_tab()
    assert tab.page.locator(".toast").count() == 0
    assert listed(tab) == []
