/** What every Plotly figure on the page shares: colours, layout, configuration and safe labels. */

import { store } from "../state/store.js";

/** @type {any} the global that the page's script tag defines */
export const Plotly = /** @type {any} */ (globalThis).Plotly;

export const PLOT_CONFIG = { displayModeBar: false, showSendToCloud: false, responsive: true };

/** How many tokens.css has. Further classes differ by engraving. */
export const CLASS_COLOURS = 10;

/** @type {Map<string, string>} */
const tokens = new Map();

/**
 * A custom property of tokens.css, such as "ink" or "gold". Redraw when `ui.dark` changes.
 * @param {string} name
 */
export function token(name) {
  const key = `${name} ${store.get().ui.dark}`;
  const value =
    tokens.get(key) ?? getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();
  tokens.set(key, value);
  return value;
}

/** @param {import("../state/state.js").Label} label */
export function classColour(label) {
  return token(`class-${Math.max(0, store.get().doc.classes.indexOf(label)) % CLASS_COLOURS}`);
}

/**
 * @param {string} colour as #rrggbb
 * @param {number} opacity
 */
export function translucent(colour, opacity) {
  const channels = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
  return `rgba(${channels.join(",")},${opacity})`;
}

/**
 * Plotly reads its labels as a subset of HTML, and its hover text as a template.
 * @param {unknown} text
 */
export function plainLabel(text) {
  return String(text).replace(/[&<>%$]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/**
 * An axis in the page's colours.
 * @param {string} [title] plain text
 * @param {object} [overrides]
 */
export function themedAxis(title = "", overrides = {}) {
  return {
    title: { text: plainLabel(title), standoff: 6 },
    gridcolor: token("grid"),
    linecolor: token("line"),
    zeroline: false,
    fixedrange: true,
    ...overrides,
  };
}

/**
 * A transparent layout in the page's type and colours.
 * @param {object} [overrides]
 */
export function themedLayout(overrides = {}) {
  return {
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    font: { family: token("font"), size: 11, color: token("muted") },
    hoverlabel: {
      bgcolor: token("surface"),
      bordercolor: token("line"),
      font: { family: token("font"), color: token("ink") },
    },
    margin: { l: 44, r: 8, t: 8, b: 34 },
    showlegend: false,
    ...overrides,
  };
}
