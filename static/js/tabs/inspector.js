/** The inspector: every point's numbers, one point's working, the loss curve and the confusions. */

import { el } from "../ui/dom.js";
import { confusionMatrix } from "./inspector/confusion.js";
import { lossCurve } from "./inspector/loss.js";
import { chosenPoint } from "./inspector/point.js";
import { pointTable } from "./inspector/table.js";

/** @param {HTMLElement} element */
export function mount(element) {
  const views = [pointTable(), chosenPoint(), lossCurve(), confusionMatrix()];
  element.append(el("div", { class: "tab-sections" }, views));
}
