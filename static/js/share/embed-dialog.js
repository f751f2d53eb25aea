/** The Embed dialog: tick the controls to show, and copy the iframe. */

import { controlTicks } from "../controls/chosen.js";
import { store } from "../state/store.js";
import { el, openDialog } from "../ui/dom.js";
import { embedAddress } from "./embed-view.js";
import { copyButton, localOnlyNotice } from "./parts.js";

/** @param {string} fragment the document to embed */
export function openEmbedDialog(fragment) {
  const snippet = el("textarea", {
    class: "embed-code",
    readonly: true,
    rows: 3,
    "aria-label": "Embed code",
  });
  const preview = el("a", { class: "button", target: "_blank", rel: "noopener" }, "Preview");
  /** @param {string[]} controls */
  const update = (controls) => {
    const src = embedAddress(controls, fragment);
    const size = { width: "100%", height: 560, style: "border: 0" };
    preview.href = src;
    snippet.value = el("iframe", { title: "SVM Playground", ...size, src }).outerHTML;
  };
  const ticked = store.get().doc.view.controls;
  update(ticked);
  openDialog(
    "Embed",
    el("p", {}, "The plot is always shown, and readers can move its points. Choose what joins it."),
    controlTicks(ticked, update),
    snippet,
    localOnlyNotice(),
    el("div", { class: "dialog-actions" }, preview, copyButton("Copy code", snippet)),
  );
}
