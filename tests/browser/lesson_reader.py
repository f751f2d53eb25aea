"""Reads a lesson in the browser as a student does: with the pointer and the keyboard."""

import numpy as np

from svm_core.lessons.figures import COVERING


class Reader:
    def __init__(self, playground):
        self.playground = playground
        self.page = playground.page
        self.panel = self.page.locator("#lesson-panel")

    def wait(self, step=None):
        """Until the panel has judged the newest state, on the given "lesson/step" if any."""
        on_step = f'[data-step="{step}"]' if step else ""
        judged = f'#lesson-panel{on_step}[aria-busy="false"]'
        self.playground.until("document.querySelector(arg) && selectors.isSettled(state)", judged)

    def press(self, label):
        self.panel.get_by_role("button", name=label, exact=True).click()

    @property
    def verdict(self):
        """The feedback's headline, or None while there is none."""
        return self.playground.js(
            "document.querySelector('.feedback .notice:not([hidden]) strong')?.textContent"
        )

    @property
    def live(self):
        return self.panel.locator(".live").text_content()

    def try_answer(self, exercise, attempt):
        """Do what a worked answer in the lesson's file describes, and ask to be judged."""
        step = exercise.step
        if step.kind == "choice":
            self.panel.locator(".choices button").nth(int(attempt.answer) - 1).click()
        elif step.kind == "number":
            self.panel.get_by_label("Your answer").fill(str(exercise.answer_of(attempt)))
            self.page.keyboard.press("Enter")
        else:
            self._act(exercise, attempt)
            self.wait()
            if self.verdict is None:
                self.press("Check")
        self.wait()

    def _act(self, exercise, attempt):
        step = exercise.step
        for name, value in attempt.settings.items():
            self.set(name, value)
        for name, position in attempt.move.items():
            row = exercise.example.names.index(name)
            here = self.playground.js(
                "(await load('state/points.js')).positionOf(state.doc.points, arg)", row
            )
            self.playground.drag(here, position, steps=2)
        if attempt.probe:
            self.drag_grip(0, self.pixel(step.figure, attempt.probe))
        for index, position in zip((0, 2), attempt.line or (), strict=False):
            self.drag_grip(index, self.pixel(step.figure, position))

    def set(self, name, value):
        control = self.panel.locator(f'[data-lesson-control="{name}"]')
        if name in {"class_weight", "standardize"}:
            control.get_by_role("checkbox").set_checked(bool(value))
        else:
            control.get_by_role("textbox").fill(str(value))
            self.page.keyboard.press("Enter")

    def pixel(self, figure, position):
        if figure not in COVERING:
            return self.playground.pixel(*position)
        box = self.page.locator(".lesson-figure").bounding_box()
        size, ends = np.array([box["width"], box["height"]]), np.array(COVERING[figure])
        fitted = size / np.ptp(ends, axis=1)
        scale = (fitted.min() if figure.endswith("equality") else fitted) * np.array([1, -1])
        return (size / 2 + [box["x"], box["y"]] + scale * (position - ends.mean(axis=1))).tolist()

    def drag_grip(self, index, pixel):
        box = self.page.locator(".grip").nth(index).bounding_box()
        self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.page.mouse.down()
        self.page.mouse.move(*pixel, steps=2)
        self.page.mouse.up()
