"""What the page says is in sight, and goes when it is no longer true."""

from playwright.sync_api import expect

from tests.browser.sharing import button, message


def test_a_run_that_stopped_short_says_so_when_the_report_is_hidden(playground):
    playground.open_tab("inspector")
    playground.set_settings(epochs=1)
    banner = playground.page.locator("#banner")
    expect(banner).to_contain_text("Stopped short after 1 epoch.")
    playground.set_settings(solver="exact")
    expect(banner).to_be_hidden()


def test_switching_task_offers_own_points_back(playground):
    playground.load_points([[0, 0], [1, 1], [2, 0]], [-1, 1, 1])
    work = playground.doc
    button(playground, "Regression").click()
    assert "3 points" in message(playground, "is kept")
    button(playground, "Back to my work").click()
    assert playground.doc == work


def test_points_drawn_after_clearing_are_not_named_after_the_old_set(playground):
    playground.choose_in_menu("Clear")
    playground.click_at(0, 0)
    expect(playground.page.get_by_text("Your data, 1 point")).to_be_visible()


def test_numbers_are_read_as_typed_and_a_complaint_goes_with_its_cause(playground):
    page = playground.page
    for text, value in {"0,5": 0.5, "1,000": 1000}.items():
        playground.type_setting("C", text)
        assert playground.doc["settings"]["C"] == value

    complaint = playground.control("gamma").get_by_role("alert")
    box = playground.control("gamma").get_by_role("textbox")
    chosen = box.input_value()
    for mend in (lambda: playground.type_setting("gamma", "auto"), lambda: box.press("Escape")):
        playground.type_setting("gamma", "x")
        expect(complaint).to_contain_text("γ must be a number")
        mend()
        expect(complaint).to_be_hidden()
        expect(box).to_have_value(chosen)

    playground.expect_error("api/generate")
    page.route("**/api/generate", lambda route: route.abort(), times=1)
    button(playground, "Circles").click()
    expect(page.locator(".toast.error")).to_be_visible()
    button(playground, "Separable").click()
    expect(page.locator(".toast.error")).to_be_hidden()


def test_another_set_keeps_the_options_that_the_user_chose_and_no_others(playground):
    playground.type_setting("size", "50")
    button(playground, "Circles").click()
    playground.settle()
    usual = {"noise": 0.2, "seed": 0, "test_share": 0.2}
    assert playground.doc["source"] == {"name": "circles", "size": 50, **usual}
