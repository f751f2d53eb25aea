/** The header's Lessons button and each step's link. The rest loads when a lesson is wanted. */

import { store } from "../state/store.js";
import { el } from "../ui/dom.js";
import { toastError } from "../ui/toast.js";

const PREFIX = "#lesson=";

/** @param {string} fragment */
async function follow(fragment) {
  if (!fragment.startsWith(PREFIX)) return;
  const [id, step] = fragment.slice(PREFIX.length).split("/");
  const { lesson } = store.get().doc;
  // After a reload the reader's work on the step is already back.
  if (lesson?.id !== id || lesson.step !== step) await (await import("./course.js")).goTo(id, step);
}

/** @param {import("../state/state.js").Doc["lesson"]} lesson */
function showAddress(lesson) {
  const fragment = lesson ? `${PREFIX}${lesson.id}/${lesson.step}` : "";
  history.replaceState(null, "", location.pathname + location.search + fragment);
}

/** @param {HTMLElement} slot */
export function mount(slot) {
  const choose = () => import("./chooser.js").then(({ open }) => open()).catch(toastError);
  slot.append(
    el("button", { class: "button", "aria-haspopup": "dialog", onclick: choose }, "Lessons"),
  );

  follow(location.hash).catch(toastError);
  addEventListener("hashchange", ({ newURL }) => follow(new URL(newURL).hash).catch(toastError));

  let begun = false;
  store.watch(
    ({ doc }) => doc.lesson,
    (lesson) => {
      begun ||= lesson !== null;
      if (!begun) return;
      if (lesson || location.hash.startsWith(PREFIX)) showAddress(lesson);
      import("./panel.js").then(({ showCurrentStep }) => showCurrentStep()).catch(toastError);
    },
  );
}
