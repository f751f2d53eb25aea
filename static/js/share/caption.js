/** Figures that stand on their own: they say which model they show, and cut no text. */

import { planeFigure } from "../plane/figure.js";
import { shownTraces } from "../plane/layers.js";
import { meaningOf } from "../plane/meaning.js";
import { drawnRows } from "../plane/sample.js";
import { currentMachine, currentSnapshot } from "../state/run.js";
import { showsVote } from "../training/pairs.js";
import { el } from "../ui/dom.js";
import { formatCount, formatPair } from "../ui/format.js";
import { describeSettings } from "../ui/kernels.js";
import { plainLabel, token } from "../ui/plotting.js";

/**
 * @import {State} from "../state/state.js"
 * @typedef {{data: any[], layout: Record<string, any>}} Figure
 */

/** A saved figure is drawn without the page's fonts, so it is set and measured in a common one. */
const FAMILY = "Arial, Helvetica, sans-serif";
const TYPE_SIZE = 13;
const LINE_HEIGHT = 18;
const PADDING = 12;
/** A legend entry's mark, and the gaps around it. */
const LEGEND_MARK = 80;
const LEGEND_ROW = 21;
const LEAST_SIZE = { width: 640, height: 420 };

/**
 * The model on show, in a line or two.
 * @param {State} state
 */
function modelCaption(state) {
  const snapshot = currentSnapshot(state);
  const settings = state.run.trained?.settings;
  if (!snapshot || !settings || state.ui.modelHidden) return [];
  const facts = [
    describeSettings(settings, snapshot.gamma),
    settings.standardize && "standardised",
    snapshot.status !== "converged" &&
      (snapshot.status === "not_separable" ? "not separable" : "not converged"),
  ];
  const model = facts.filter(Boolean).join(", ");
  if (snapshot.machines.length < 2) return [model];
  const pair = formatPair(snapshot, currentMachine(state)?.classes ?? null);
  return [model, showsVote(state) ? "The vote among all classes" : `Margins of ${pair}`];
}

/**
 * @param {string} text
 * @param {number} size
 */
function widthOf(text, size) {
  const context = /** @type {CanvasRenderingContext2D} */ (el("canvas").getContext("2d"));
  context.font = `${size}px ${FAMILY}`;
  return Math.ceil(context.measureText(text).width);
}

/**
 * @param {string} sentence
 * @param {number} width
 */
function wrapped(sentence, width) {
  const [first, ...words] = sentence.split(" ");
  const lines = [first];
  for (const word of words) {
    const longer = `${lines.at(-1)} ${word}`;
    if (widthOf(longer, TYPE_SIZE) > width) lines.push(word);
    else lines[lines.length - 1] = longer;
  }
  return lines;
}

/**
 * Adds sentences above a figure, without taking room from its plot.
 * @param {Figure} figure
 * @param {string[]} sentences
 * @returns {Figure}
 */
function captioned({ data, layout }, sentences) {
  const lines = sentences.flatMap((sentence) => wrapped(sentence, layout.width - 3 * PADDING));
  const above = lines.length * LINE_HEIGHT + PADDING;
  const title = {
    text: lines.map(plainLabel).join("<br>"),
    font: { size: TYPE_SIZE, color: token("ink") },
    xanchor: "left",
    yanchor: "top",
    x: 0,
    y: 1,
    pad: { l: PADDING, t: lines.length > 1 ? LINE_HEIGHT + 4 : PADDING },
  };
  const changes = {
    title,
    height: layout.height + above,
    margin: { ...layout.margin, t: (layout.margin?.t ?? 0) + above },
    font: { ...layout.font, family: FAMILY },
    paper_bgcolor: token("surface"),
  };
  return { data, layout: { ...layout, ...changes } };
}

/** @param {State} state */
export function planeForExport(state) {
  const { data: traces, layout } = /** @type {Figure} */ (planeFigure(state));
  const data = shownTraces(traces, state);
  // Plotly draws a name's entities as single characters.
  const names = data.flatMap(({ name }) => name?.replace(/&#\d+;/g, "M") ?? []);
  const legend = Math.max(0, ...names.map((name) => widthOf(name, layout.font.size))) + LEGEND_MARK;
  const taller = Math.max(0, names.length * LEGEND_ROW - state.ui.size[1]);
  const roomy = {
    ...layout,
    width: layout.width - layout.margin.r + legend,
    height: layout.height + taller,
    margin: { ...layout.margin, r: legend, b: layout.margin.b + taller },
    legend: { ...layout.legend, maxheight: 9999 },
  };
  const { points } = state.doc;
  const [shown, all] = [drawnRows(points).length, points.y.length];
  const sample = `Showing ${formatCount(shown)} of ${formatCount(all)} points; the model uses them all`;
  return captioned({ data, layout: roomy }, [
    ...modelCaption(state),
    ...[meaningOf(state).reading].filter(Boolean),
    ...(shown < all ? [sample] : []),
  ]);
}

/**
 * @param {import("./figures.js").Offer} offer
 * @param {State} state
 */
export function offerForExport({ title, element, figure, caption }, state) {
  const { data, layout } = figure?.() ?? /** @type {HTMLElement & Figure} */ (element);
  const width = Math.max(LEAST_SIZE.width, element.offsetWidth);
  const height = Math.max(LEAST_SIZE.height, element.offsetHeight);
  const lines = [title, ...(caption?.() ?? modelCaption(state))];
  return captioned({ data, layout: { ...layout, width, height } }, lines);
}
