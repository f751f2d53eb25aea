/** A table's columns, each with a tick that makes it an input. A long list can be searched. */

import { redraw } from "../import/fields.js";
import { el, setText } from "../ui/dom.js";
import { formatCount } from "../ui/format.js";

/**
 * @import {Cell} from "../state/state.js"
 * @typedef {{name: string, used: boolean, note: string}} Item
 */

const FEW = 12;
const MOST_LISTED = 200;

/**
 * What is unusual about a column, in a word or two.
 * @param {Cell[]} values
 */
export function noteOn(values) {
  const kinds = new Set(values.filter((cell) => typeof cell === "string")).size;
  const gaps = values.filter((cell) => cell === null).length;
  const notes = [kinds && formatCount(kinds, "kind"), gaps && `${formatCount(gaps)} missing`];
  return notes.filter(Boolean).join(", ");
}

/**
 * @param {(used: boolean[]) => void} onChange
 * @returns {import("../controls/inputs.js").Input<Item[]>}
 */
export function tickList(onChange) {
  /** @type {Item[]} */
  let items = [];
  const named = { "aria-label": "Find a column", placeholder: "Find a column" };
  const search = el("input", { type: "search", ...named, "data-key": "find", oninput: draw });
  const found = () =>
    [...items.keys()].filter((at) =>
      items[at].name.toLowerCase().includes(search.value.trim().toLowerCase()),
    );
  /** @type {(places: number[], used: boolean) => void} */
  const tick = (places, used) => {
    const changed = new Set(places);
    onChange(items.map((item, at) => (changed.has(at) ? used : item.used)));
  };
  /** @type {(title: string, used: boolean) => HTMLElement} */
  const every = (title, used) =>
    el(
      "button",
      { class: "button quiet", "data-key": title, onclick: () => tick(found(), used) },
      title,
    );
  const head = el("div", { class: "ticks-head" }, search, every("All", true), every("None", false));
  const list = el("div", { class: "ticks-list", translate: "no", "data-key": "ticks" });
  const rest = el("p", { class: "hint" });

  function draw() {
    if (items.length <= FEW) search.value = "";
    search.hidden = items.length <= FEW;
    head.hidden = items.length <= 2;
    const places = found();
    redraw(list, () => places.slice(0, MOST_LISTED).map(row));
    const more = places.length - MOST_LISTED;
    const none = places.length === 0 ? "No column has that in its name." : "";
    setText(rest, more > 0 ? `Search to find the other ${formatCount(more)}.` : none);
  }

  /** @param {number} at */
  function row(at) {
    const { name, used, note } = items[at];
    const onchange = () => tick([at], !used);
    const box = el("input", {
      type: "checkbox",
      checked: used,
      "data-key": `tick ${at}`,
      onchange,
    });
    const words = [el("span", {}, name), note && el("span", { class: "hint" }, note)];
    return el("label", { class: "check", title: name }, box, words);
  }

  const group = { class: "input-ticks", role: "group", "aria-label": "Inputs" };
  return {
    element: el("div", group, head, list, rest),
    show(shown) {
      items = shown;
      draw();
    },
  };
}
