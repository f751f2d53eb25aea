/** The masthead's way into the first lesson. */

import { toastError } from "../ui/toast.js";

async function startFirstLesson() {
  const { fetchCatalogue, goTo } = await import("../lessons/course.js");
  const { lessons } = await fetchCatalogue();
  await goTo(lessons[0].id);
}

/** @param {HTMLElement} button */
export function mountInvitation(button) {
  button.addEventListener("click", () => startFirstLesson().catch(toastError));
}
