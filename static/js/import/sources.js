/** The dialog's first step: a file, pasted cells or a bundled real set. */

import { boot } from "../state/boot.js";
import { el } from "../ui/dom.js";

/** @import {Dataset} from "../state/boot.js" */

/** @param {(file: File) => void} onFile */
function filePicker(onFile) {
  // No `accept`: LIBSVM and UCI files have any ending, or none.
  const input = el("input", { type: "file", hidden: true });
  input.addEventListener("change", () => {
    if (input.files?.length) onFile(input.files[0]);
    input.value = "";
  });
  const privacy =
    document.body.dataset.edition === "static"
      ? "It is read in your browser, and sent nowhere."
      : "The server reads it and keeps nothing.";
  return el(
    "div",
    { class: "import-drop" },
    el("button", { class: "button primary", onclick: () => input.click() }, "Choose a file"),
    el("p", {}, "or drop it anywhere on the page"),
    el("p", { class: "hint" }, "CSV and other text, xlsx, LIBSVM, ARFF or Orange"),
    el("p", { class: "hint" }, privacy),
    input,
  );
}

/** @param {(file: File) => void} onFile */
function pasteBox(onFile) {
  const placeholder = "height\tweight\tgroup\n172\t68.5\ta\n158\t51.0\tb";
  const box = el("textarea", { placeholder, wrap: "off", spellcheck: "false" });
  const read = () => onFile(new File([box.value], "Pasted cells"));
  const button = el("button", { class: "button", disabled: true, onclick: read }, "Read cells");
  box.addEventListener("input", (event) => {
    button.disabled = !box.value.trim();
    if (/** @type {InputEvent} */ (event).inputType === "insertFromPaste") read();
  });
  const label = el("label", { class: "field" }, "Paste cells from a spreadsheet", box);
  return el("div", { class: "import-paste" }, label, button);
}

/**
 * @param {(file: File) => void} onFile
 * @param {((set: Dataset) => void) | null} onBundled null where only the user's own rows will do
 */
export function sources(onFile, onBundled) {
  const cards = boot.datasets.sets
    .filter(({ kind }) => kind === "bundled")
    .map((set) =>
      el(
        "button",
        { class: "import-set", onclick: () => onBundled?.(set) },
        el("span", {}, el("strong", {}, set.title), ` · ${set.task}`),
        el("span", { class: "hint" }, set.credit),
      ),
    );
  return el(
    "div",
    { class: "import-sources stack" },
    el("div", { class: "import-pair" }, filePicker(onFile), pasteBox(onFile)),
    onBundled && [
      el("h3", { class: "heading" }, "Or try a real data set"),
      el("div", { class: "import-pair" }, cards),
    ],
  );
}
