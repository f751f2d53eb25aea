/** The Embed dialog: tick the controls to show, and copy the iframe. */

import { el, openDialog } from "../ui/dom.js";
import { embedAddress, pageControls } from "./embed-view.js";
import { copyButton } from "./parts.js";

const TICKED_AT_FIRST = ["legend", "train", "kernel", "C", "gamma"];

/** @type {Record<string, string>} by the id of the part of the page that holds the controls */
const GROUPS = { stage: "Around the plot", controls: "Data and settings", side: "Results" };

/** @param {string} fragment the document to embed */
export function openEmbedDialog(fragment) {
  const snippet = el("textarea", {
    class: "embed-code",
    readonly: true,
    rows: 3,
    "aria-label": "Embed code",
  });
  const preview = el("a", { class: "button", target: "_blank", rel: "noopener" }, "Preview");
  const form = el("form", { class: "stack" }, Object.entries(GROUPS).map(tickBoxes));
  const update = () => {
    const src = embedAddress([...new FormData(form).getAll("control")].map(String), fragment);
    const size = { width: "100%", height: 560, style: "border: 0" };
    preview.href = src;
    snippet.value = el("iframe", { title: "SVM Playground", ...size, src }).outerHTML;
  };
  form.addEventListener("change", update);
  update();
  openDialog(
    "Embed",
    el("p", {}, "The plot is always shown, and readers can move its points. Choose what joins it."),
    form,
    snippet,
    el("div", { class: "dialog-actions" }, preview, copyButton("Copy code", snippet)),
  );
}

/** @param {[string, string]} group */
function tickBoxes([id, title]) {
  const boxes = pageControls()
    .filter((control) => control.closest(`#${id}`))
    .map(({ dataset: { control: value = "", controlLabel }, ariaLabel }) => {
      const checked = TICKED_AT_FIRST.includes(value);
      const box = el("input", { type: "checkbox", name: "control", value, checked });
      return el("label", { class: "check" }, box, controlLabel ?? ariaLabel);
    });
  return el("fieldset", { class: "ticks" }, el("legend", { class: "heading" }, title), boxes);
}
