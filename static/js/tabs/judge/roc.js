/** The ROC curve, with a threshold on f that is dragged along it or by a slider. */

import { offerFigure } from "../../share/figures.js";
import { store } from "../../state/store.js";
import { el, setText } from "../../ui/dom.js";
import { formatCount, formatLabel, formatNumber, formatPercent } from "../../ui/format.js";
import { themedAxis, themedLayout, token } from "../../ui/plotting.js";
import { chart } from "../parts.js";

/**
 * @import {ModelAnswer} from "../../training/schema.d.ts"
 * @typedef {NonNullable<ModelAnswer["roc"]> & {classes: (string | number)[]}} Roc
 */

const MARGIN = { l: 52, r: 12, t: 8, b: 36 };
const RANGE = [-0.03, 1.03];

export function rocView() {
  /** @type {Roc | null} */
  let roc = null;
  const area = el("p", { id: "roc-area" });
  const readout = el("p", { id: "roc-readout", role: "status" });
  const figure = chart("roc", "The share of positives found against the share of false alarms");
  offerFigure({ name: "roc", title: "ROC curve", element: figure.element });
  // Its value is how many of the distinct values of f are called positive.
  const slider = el("input", { type: "range", min: 0, oninput: drawThreshold });
  const label = el("label", { class: "angle" }, "Threshold", slider);
  const element = el("div", { class: "tab-section" }, area, figure.element, label, readout);

  figure.element.addEventListener("pointerdown", (event) => {
    figure.element.setPointerCapture(event.pointerId);
    dragTo(event);
  });
  figure.element.addEventListener("pointermove", (event) => {
    if (figure.element.hasPointerCapture(event.pointerId)) dragTo(event);
  });

  /** @param {PointerEvent} event */
  function dragTo({ clientX, clientY }) {
    if (!roc) return;
    const box = figure.element.getBoundingClientRect();
    const [width, height] = [box.width - MARGIN.l - MARGIN.r, box.height - MARGIN.t - MARGIN.b];
    const [across, up] = [clientX - box.left - MARGIN.l, box.bottom - MARGIN.b - clientY];
    /** @param {number} value */
    const along = (value) => (value - RANGE[0]) / (RANGE[1] - RANGE[0]);
    const { x, y } = curveOf(roc);
    const away = x.map((_, at) =>
      Math.hypot(along(x[at]) * width - across, along(y[at]) * height - up),
    );
    slider.valueAsNumber = away.indexOf(Math.min(...away));
    drawThreshold();
  }

  function drawThreshold() {
    if (!roc) return;
    const at = slider.valueAsNumber;
    figure.draw(...figureOf(roc, at));
    slider.ariaValueText = outcome(roc, at);
    setText(readout, slider.ariaValueText);
  }

  return {
    element,
    /**
     * @param {ModelAnswer} answer
     */
    draw(answer) {
      roc = answer.roc && { ...answer.roc, classes: answer.pair ?? [] };
      const ofPair = answer.classes?.length !== 2;
      element.hidden = !roc;
      if (!roc) return;
      const [negative, positive] = namesOf(roc);
      setText(
        area,
        `${ofPair ? `For ${negative} against ${positive}, the` : "The"} area under the ROC ` +
          `curve (AUC) is ${formatNumber(roc.auc)}: the chance that a point of ${positive} has ` +
          `a higher f than a point of ${negative}.`,
      );
      slider.max = String(roc.thresholds.length);
      slider.valueAsNumber = ownPlace(roc);
      drawThreshold();
    },
  };
}

/** @param {Roc} roc */
const namesOf = ({ classes }) => classes.map((each) => formatLabel(each, store.get().doc.classes));

/**
 * Where the model itself stands: it calls f ≥ 0 positive.
 * @param {Roc} roc
 */
const ownPlace = ({ thresholds }) => thresholds.filter((value) => Number(value) >= 0).length;

/** @param {Roc} roc */
function curveOf({ false_positives, true_positives }) {
  const [x, y] = [false_positives, true_positives].map((counts) =>
    [0, ...counts].map((count) => count / counts[counts.length - 1]),
  );
  return { x, y };
}

/**
 * @param {Roc} roc
 * @param {number} at
 */
function outcome(roc, at) {
  const [found, alarms] = [roc.true_positives[at - 1] ?? 0, roc.false_positives[at - 1] ?? 0];
  const [, positive] = namesOf(roc);
  const own = at === ownPlace(roc);
  if (at === 0 && !own) return `With the threshold above every f, nothing is called ${positive}.`;
  const rule = own ? "f ≥ 0, the model's own rule," : `f ≥ ${formatNumber(roc.thresholds[at - 1])}`;
  const precision = at ? ` (precision ${formatPercent(found / (found + alarms))})` : "";
  return (
    `${rule} finds ${found} of the ${roc.true_positives.at(-1)} points of ${positive}, ` +
    `with ${formatCount(alarms, "false alarm")}${precision}.`
  );
}

/**
 * @param {Roc} roc
 * @param {number} at
 * @returns {[object[], object]}
 */
function figureOf(roc, at) {
  const { x, y } = curveOf(roc);
  const chance = { color: token("muted"), width: 1, dash: "dot" };
  const handle = { size: 15, color: token("accent"), line: { color: token("surface"), width: 2 } };
  const traces = [
    { meta: "chance", x: [0, 1], y: [0, 1], mode: "lines", line: chance },
    { meta: "roc", x, y, mode: "lines", line: { color: token("accent"), width: 2.5 } },
    { meta: "threshold", x: [x[at]], y: [y[at]], mode: "markers", marker: handle },
  ];
  const shares = { range: RANGE, tickformat: ".0%", dtick: 0.25 };
  const layout = themedLayout({
    margin: MARGIN,
    hovermode: false,
    xaxis: themedAxis("False alarms", shares),
    yaxis: themedAxis("Found", shares),
  });
  return [traces, layout];
}
