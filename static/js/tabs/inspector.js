/** The inspector: one point's working, every point's numbers, the loss curve and the confusions. */

import { el } from "../ui/dom.js";
import { confusionMatrix } from "./inspector/confusion.js";
import { lossCurve } from "./inspector/loss.js";
import { chosenPoint } from "./inspector/point.js";
import { pointTable } from "./inspector/table.js";

/** @param {HTMLElement} element */
export function mount(element) {
  // The sum's length varies, so it comes after the table, which must hold still under the pointer.
  const { conditions, sum } = chosenPoint();
  const views = [conditions, pointTable(), sum, lossCurve(), confusionMatrix()];
  element.append(el("div", { class: "tab-sections" }, views));
}
