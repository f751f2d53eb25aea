/** The model on show against others: the exact one, and any that the user has pinned. */

import { el } from "../ui/dom.js";
import { ghosts } from "./compare/ghosts.js";
import { againstTheTruth } from "./compare/truth.js";

/** @param {HTMLElement} element */
export function mount(element) {
  element.append(el("div", { class: "tab-sections" }, ghosts(), againstTheTruth()));
}
