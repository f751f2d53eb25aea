/** The cross-validated scores as a grid of buttons, each of which loads its C and γ. */

import { offerFigure } from "../../share/figures.js";
import { setSettings } from "../../state/actions.js";
import { el, setText } from "../../ui/dom.js";
import { formatSetting, formatValues, KERNEL_NAMES } from "../../ui/kernels.js";
import { mapFigure } from "./figure.js";
import { captionFor, cellText, describe, shading, summary, unitFor } from "./scores.js";

/** @import {TuneAnswer as Plan} from "../../training/schema.d.ts" */

const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

export function mapView() {
  const attributes = { id: "tune-map", role: "grid", "aria-label": "Cross-validated scores" };
  const table = el("table", {
    ...attributes,
    onkeydown: onKey,
    onfocusin: point,
    onmouseover: point,
  });
  const readout = el("p", { id: "tune-readout" });
  const caption = el("p", { class: "hint" });
  /** The values that the table was built for. */
  let built = "";
  /** @type {Map<string, HTMLButtonElement>} */
  let buttons = new Map();

  /** @param {Event} event */
  function point({ target }) {
    if (target instanceof HTMLButtonElement) setText(readout, target.dataset.description ?? "");
  }

  /**
   * @param {Plan} plan
   * @param {import("../../state/state.js").Doc} doc
   */
  function draw(plan, { settings }) {
    const { results, recommended: best } = plan;
    if (String([plan.C, plan.gamma]) !== built || results.length === 0) {
      buttons = build(table, plan);
      setText(readout, "Choose a cell to load its settings.");
    }
    built = String([plan.C, plan.gamma]);
    const unit = plan.metric === "rmse" ? unitFor(best?.score ?? 1) : 0.01;
    const shadeOf = shading(results, plan);
    for (const cell of results) {
      const button = /** @type {HTMLButtonElement} */ (buttons.get(keyOf(cell)));
      const shade = shadeOf(cell);
      const loaded = cell.C === settings.C && [null, settings.gamma].includes(cell.gamma);
      setText(button, cellText(cell, plan, unit));
      button.dataset.description = describe(cell, plan);
      button.ariaLabel = `${button.textContent}, ${button.dataset.description}`;
      button.ariaPressed = String(loaded && !settings.hard_margin && !settings.nu);
      button.style.setProperty("--shade", `${shade}`);
      button.classList.toggle("strong", shade === 1 && cell.score !== null);
      button.classList.toggle("best", keyOf(cell) === (best && keyOf(best)));
      button.classList.toggle("short", cell.stopped > 0);
    }
    setText(caption, captionFor(results, plan, unit));
    offerFigure({
      name: "map",
      title: "Tuning map",
      element: table,
      figure: () => mapFigure(plan, unit),
      caption: () => [
        `With the ${KERNEL_NAMES[settings.kernel]} kernel.`,
        caption.textContent ?? "",
      ],
    });
  }

  const element = el("div", { class: "tab-section", hidden: true }, table, readout, caption);
  return { element, draw, summary };
}

/** @param {{C: number, gamma: number | null}} cell */
const keyOf = ({ C, gamma }) => `${C} ${gamma}`;

/**
 * Lays out empty cells, with γ growing upwards.
 * @param {HTMLTableElement} table
 * @param {Plan} plan
 */
function build(table, plan) {
  const buttons = new Map();
  /** @type {(C: number, gamma: number | null) => HTMLElement} */
  const cell = (C, gamma) => {
    const onclick = () =>
      setSettings({ C, hard_margin: false, nu: null, ...(gamma ? { gamma } : {}) });
    const label = `${formatValues({ C, gamma })}: not scored`;
    const button = el("button", {
      class: "cell",
      "aria-label": label,
      tabindex: buttons.size ? -1 : 0,
      onclick,
    });
    buttons.set(keyOf({ C, gamma }), button);
    return el("td", {}, button);
  };
  const rows = (plan.gamma?.toReversed() ?? [null]).map((gamma) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, gamma === null ? "Linear" : formatSetting(gamma)),
      plan.C.map((C) => cell(C, gamma)),
    ),
  );
  const titles = [plan.gamma ? "γ \\ C" : "C", ...plan.C.map(formatSetting)];
  const head = titles.map((title) => el("th", { scope: "col" }, title));
  table.replaceChildren(el("thead", {}, el("tr", {}, head)), el("tbody", {}, rows));
  return buttons;
}

/**
 * The grid is one stop for Tab, and the arrows move within it.
 * @param {KeyboardEvent} event
 */
function onKey(event) {
  const step = STEPS[/** @type {keyof typeof STEPS} */ (event.key)];
  const table = /** @type {HTMLTableElement} */ (event.currentTarget);
  const cell = /** @type {Element} */ (event.target).closest("td");
  const row = cell?.closest("tr");
  if (!step || !cell || !row) return;
  event.preventDefault();
  const neighbour = table.rows[row.rowIndex + step[0]]?.cells[cell.cellIndex + step[1]];
  const next = neighbour?.querySelector("button");
  if (!next) return;
  for (const button of table.querySelectorAll("button")) button.tabIndex = button === next ? 0 : -1;
  next.focus();
}
