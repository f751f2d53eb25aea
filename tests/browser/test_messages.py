"""What the page says is in sight, and goes when it is no longer true."""

from playwright.sync_api import expect

from tests.browser.sharing import button, message


def test_a_run_that_stopped_short_says_so_when_the_report_is_hidden(playground):
    playground.set_settings(epochs=1)
    banner = playground.page.locator("#banner")
    expect(banner).to_be_hidden()
    playground.open_tab("inspector")
    expect(banner).to_have_text("Stopped short after 1 epoch.")
    playground.set_settings(solver="exact")
    expect(banner).to_be_hidden()


def test_switching_task_offers_own_points_back_until_the_next_edit(playground):
    playground.load_points([[0, 0], [1, 1], [2, 0]], [-1, 1, 1])
    work = playground.doc
    button(playground, "Regression").click()
    message(playground, "took the place of your 3 points")
    button(playground, "Back to my points").click()
    assert playground.doc == work

    button(playground, "Regression").click()
    message(playground, "took the place of your 3 points")
    playground.set_settings(C=2)
    assert playground.page.locator(".toast").count() == 0


def test_points_drawn_after_clearing_are_not_named_after_the_old_set(playground):
    button(playground, "Clear").click()
    playground.click_at(0, 0)
    expect(playground.page.get_by_text("Your data, 1 point")).to_be_visible()
