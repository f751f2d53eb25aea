/** Assignment links: making one from chosen steps, and opening one under a student's name. */

import { lastingStorage } from "../share/storage.js";
import { ROOT } from "../training/api.js";
import { el, openDialog } from "../ui/dom.js";
import { formatCount } from "../ui/format.js";
import { toastError } from "../ui/toast.js";
import { fetchCatalogue, startHomework, stopsOf } from "./course.js";

const LONGEST_NAME = 200;

/** @type {(label: string, attributes: object) => [HTMLElement, HTMLInputElement]} */
export function textField(label, attributes) {
  const input = el("input", { type: "text", autocomplete: "off", ...attributes });
  return [el("label", { class: "homework-field" }, label, input), input];
}

export async function openAssigning() {
  const { lessons } = await fetchCatalogue();
  const [titleField, title] = textField("Title", { value: "Homework 1", maxlength: LONGEST_NAME });
  const [linkField, link] = textField("Assignment link", {
    readonly: true,
    placeholder: "Tick some steps",
  });
  const oninput = () => {
    const places = new FormData(form).getAll("place");
    // Mail programs drop a bracket or a full stop from the end of a link, so the steps come last.
    const named = encodeURIComponent(title.value.trim() || "Homework").replace(/[!'()*]/g, escaped);
    link.value = places.length > 0 ? `${ROOT}#homework=${named}&steps=${places.join(",")}` : "";
    copy.disabled = places.length === 0;
    copy.textContent = "Copy the link";
    lastingStorage.remember("assignment", link.value);
  };
  const onclick = async () => {
    link.select();
    await navigator.clipboard?.writeText(link.value).then(
      () => copy.replaceChildren("Copied"),
      () => {},
    );
  };
  const copy = el(
    "button",
    { type: "button", class: "button primary", disabled: true, onclick },
    "Copy the link",
  );
  const groups = lessons.map(({ id, title, steps }) =>
    el(
      "fieldset",
      {},
      el("legend", { class: "heading" }, title),
      steps.map((step) =>
        el(
          "label",
          { class: "check" },
          el("input", { type: "checkbox", name: "place", value: `${id}/${step.id}` }),
          step.title,
          step.varies && el("span", { class: "hint" }, "own numbers"),
        ),
      ),
    ),
  );
  const onsubmit = (/** @type {Event} */ event) => event.preventDefault();
  const steps = el("div", { class: "homework-steps" }, groups);
  const form = el("form", { class: "stack", oninput, onsubmit }, titleField, steps, linkField);
  openDialog(
    "Set homework",
    el(
      "p",
      {},
      "“Show me” is off in homework. Steps with own numbers differ from student to student; the others can be copied or guessed. Keep the link, as you need it to mark.",
    ),
    form,
    el("div", { class: "dialog-actions" }, copy),
  );
}

/** @param {string} character */
const escaped = (character) => `%${character.charCodeAt(0).toString(16)}`;

/** @param {string} fragment */
export async function openAssignment(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  const title = fields.get("homework") ?? "";
  const places = [...new Set(fields.get("steps")?.match(/[\w-]+\/[\w-]+/g))];
  const known = stopsOf(await fetchCatalogue()).map(({ place }) => place);
  if (places.length === 0 || !places.every((place) => known.includes(place))) {
    throw new Error("This assignment link is cut short, or names a step that is not here.");
  }
  const [field, name] = textField("Your name", {
    required: true,
    pattern: ".*\\S.*",
    maxlength: LONGEST_NAME,
    autofocus: true,
    autocomplete: "name",
  });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    startHomework({ title, places, student: name.value.trim() }).then(
      () => dialog.close(),
      toastError,
    );
  };
  const start = el(
    "div",
    { class: "dialog-actions" },
    el("button", { class: "button primary" }, "Start"),
  );
  const dialog = openDialog(
    title,
    el(
      "p",
      {},
      `This homework has ${formatCount(places.length, "step")}. Your name decides your numbers, so spell it the same way each time. Your answers stay in this browser until you hand them in.`,
    ),
    el("form", { class: "stack", onsubmit }, field, start),
  );
}
