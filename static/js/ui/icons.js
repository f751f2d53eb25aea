/** Line icons on a 16-pixel grid, and the buttons made of them. */

import { el, svg } from "./dom.js";

const PATHS = {
  add: "M8 3v10M3 8h10",
  spray: "M4 4h.5M9 2.5h.5M13 6h.5M7.5 7.5h.5M3 10h.5M11.5 11h.5M7 13.5h.5",
  erase: "M6 13.5 2 9.5l7-7 5 5-6 6zM5.5 6l5 5M8 13.5h6",
  flip: "M2.5 5.5h11l-3-3M13.5 10.5h-11l3 3",
  pan: "M8 1.5v13M1.5 8h13M6 3.5l2-2 2 2M6 12.5l2 2 2-2M3.5 6l-2 2 2 2M12.5 6l2 2-2 2",
  undo: "M5.5 3l-3 3 3 3M2.5 6h7a3.5 3.5 0 0 1 0 7H7",
  redo: "M10.5 3l3 3-3 3M13.5 6h-7a3.5 3.5 0 0 0 0 7H9",
  zoomIn: "M7 2a5 5 0 1 0 0 10A5 5 0 0 0 7 2M11 11l3 3M5 7h4M7 5v4",
  zoomOut: "M7 2a5 5 0 1 0 0 10A5 5 0 0 0 7 2M11 11l3 3M5 7h4",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  clear: "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.7 9h6.6l.7-9",
  more: "M3 8h.5M7.75 8h.5M12.5 8h.5",
  support: "M8 2.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11M8 6.5a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3",
  draw: "M2.5 13.5l1-3.5L11 2.5 13.5 5 6 12.5z",
  play: "M5 3l8 5-8 5z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  back: "M10 4 6 8l4 4",
  forward: "M6 4l4 4-4 4",
  close: "M3.5 3.5l9 9M12.5 3.5l-9 9",
  sliders: "M2 5h12M2 11h12M5.5 3v4M10.5 9v4",
  projector: "M2 2.5h12v8.5H2zM8 11v3M5 14h6",
  keys: "M1.5 4h13v8h-13zM4.5 7h.1M8 7h.1M11.5 7h.1M5.5 9.5h5",
  stop: "M4 4h8v8H4z",
};

/** @typedef {keyof typeof PATHS} Icon */

/** @param {Icon} name */
export function icon(name) {
  const attributes = { class: `glyph ${name}`, viewBox: "0 0 16 16", "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}

/**
 * @param {Icon} name
 * @param {string} label
 * @param {(() => void) | null} onclick
 * @param {Record<string, unknown>} [attributes]
 */
export function iconButton(name, label, onclick, attributes = {}) {
  const own = { class: "button quiet icon", "aria-label": label, title: label, onclick };
  return el("button", { ...own, ...attributes }, icon(name));
}
