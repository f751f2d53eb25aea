/** The list of lessons. */

import { el, openDialog } from "../ui/dom.js";
import { formatCount } from "../ui/format.js";
import { notationSwitch } from "../ui/notation.js";
import { toastError } from "../ui/toast.js";
import { fetchCatalogue, goTo, startHomework, stopsOf } from "./course.js";
import { answerAt, lastHomework, recallAnswers } from "./progress.js";

export async function open() {
  const catalogue = await fetchCatalogue();
  const homework = lastHomework();
  await recallAnswers(
    stopsOf(catalogue).map(({ place }) => place),
    null,
  );
  await recallAnswers(homework?.places ?? [], homework);

  /** @type {(action: () => Promise<unknown>) => () => void} */
  const closing = (action) => () => {
    dialog.close();
    action().catch(toastError);
  };

  /** @type {(mark: string | number, words: string[], passed: unknown[], action: () => Promise<unknown>) => HTMLElement} */
  const entry = (mark, [title, summary], passed, action) => {
    const done = passed.filter(Boolean).length;
    return el(
      "li",
      {},
      el(
        "button",
        { class: "lesson-entry", onclick: closing(action) },
        el("span", { class: `lesson-number ${done === passed.length ? "finished" : ""}` }, mark),
        el("span", {}, el("strong", {}, title), el("span", { class: "summary" }, summary)),
        el(
          "span",
          { class: "hint" },
          done ? `${done} of ${passed.length}` : formatCount(passed.length, "step"),
        ),
      ),
    );
  };
  const lessons = catalogue.lessons.map(({ id, title, summary, steps }, index) => {
    const passed = steps.map((step) => answerAt(`${id}/${step.id}`, null)?.passed);
    return entry(index + 1, [title, summary], passed, () =>
      goTo(id, steps.find((_, at) => !passed[at])?.id),
    );
  });
  const resume =
    homework &&
    entry(
      "H",
      [homework.title, `Go on with the homework of ${homework.student}.`],
      homework.places.map((place) => answerAt(place, homework)?.passed),
      () => startHomework(homework),
    );
  const assign = closing(async () => (await import("./homework-link.js")).openAssigning());
  const mark = closing(async () => (await import("./marking.js")).openMarking());

  const dialog = openDialog(
    "Lessons",
    el("p", {}, "Each lesson brings its own examples. Your points come back when you leave."),
    el("ol", { class: "lesson-list" }, resume, lessons),
    catalogue.faults.map((fault) => el("p", { class: "notice bad" }, fault)),
    el(
      "div",
      { class: "lesson-extras" },
      notationSwitch(),
      el("button", { class: "button", onclick: assign }, "Set homework"),
      el("button", { class: "button", onclick: mark }, "Mark hand-ins"),
    ),
  );
  dialog.classList.add("lessons");
}
