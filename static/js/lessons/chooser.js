/** The list of lessons. */

import { el, openDialog } from "../ui/dom.js";
import { toastError } from "../ui/toast.js";
import { answered, fetchCatalogue, goTo } from "./course.js";

export async function open() {
  const { lessons, faults } = await fetchCatalogue();

  /** @type {(lesson: import("./course.js").Lesson, index: number) => HTMLElement} */
  const entry = ({ id, title, summary, steps }, index) => {
    const done = steps.filter((step) => answered.has(`${id}/${step.id}`)).length;
    const onclick = () => {
      dialog.close();
      goTo(id).catch(toastError);
    };
    return el(
      "li",
      {},
      el(
        "button",
        { class: "lesson-entry", onclick },
        el("span", { class: "lesson-number" }, index + 1),
        el("span", {}, el("strong", {}, title), el("span", { class: "summary" }, summary)),
        el(
          "span",
          { class: "hint" },
          done ? `${done} of ${steps.length}` : `${steps.length} steps`,
        ),
      ),
    );
  };

  const dialog = openDialog(
    "Lessons",
    el("p", {}, "Each lesson brings its own examples. Your points come back when you leave."),
    el("ol", { class: "lesson-list" }, lessons.map(entry)),
    faults.map((fault) => el("p", { class: "notice bad" }, fault)),
  );
}
