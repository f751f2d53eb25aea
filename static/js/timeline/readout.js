/** The line under the plot: a linear model's equation, and the model where the pointer rests. */

import { control } from "../controls/inputs.js";
import { pointInModel } from "../plane/hover.js";
import { currentMachine, currentSnapshot } from "../state/run.js";
import { store } from "../state/store.js";
import { isWide, taskOf } from "../state/tasks.js";
import { visibleRange } from "../state/ui.js";
import { fieldReader, isOfView } from "../training/field.js";
import { sentField } from "../training/follow.js";
import { showsVote } from "../training/pairs.js";
import { byId, el, setText } from "../ui/dom.js";
import { formatLabel, formatNumber } from "../ui/format.js";
import { watchFrames } from "../ui/schedule.js";

/**
 * @import {Pair, State} from "../state/state.js"
 * @import {Snapshot} from "../training/answer.js"
 */

const REST_IN_DRAG_MS = 120;
const LONGEST_NAME = 10;
const FACTS_IN_A_LINE = 4;

/** @param {State} state */
function equation(state) {
  const line = currentMachine(state)?.line;
  if (!line || state.ui.modelHidden || showsVote(state) || isWide(state.doc)) return ["", ""];
  // Long names would push b out of sight, and the axes say which input is which.
  const fit = state.doc.columns.every((name) => name.length <= LONGEST_NAME);
  const { columns } = fit ? state.doc : taskOf(state.doc).names;
  const terms = [...line.w, line.b].map((value, at) => {
    const name = at < line.w.length ? ` ${columns[at]}` : "";
    if (at === 0) return formatNumber(value) + name;
    return `${value < 0 ? "−" : "+"} ${formatNumber(Math.abs(value))}${name}`;
  });
  const sum = terms.join(" ");
  const weights = line.w.map((value) => formatNumber(value)).join(", ");
  return [
    taskOf(state.doc).plottedInputs === 1 ? `f = ${sum}` : `Boundary: ${sum} = 0`,
    `w = ${line.w.length > 1 ? `(${weights})` : weights}, b = ${formatNumber(line.b)}`,
  ];
}

/** @type {WeakMap<object, ReturnType<typeof fieldReader>>} */
const readers = new WeakMap();

/**
 * @param {State} state
 * @param {Snapshot} snapshot
 * @param {Pair} share how far across the plot the pointer is, and how far up
 */
function modelAt(state, snapshot, share) {
  const field = sentField(snapshot);
  if (!field || !isOfView(snapshot, state.doc) || snapshot.updates === 0) return "";
  const read = readers.get(field) ?? fieldReader(field);
  readers.set(field, read);
  const { x, y } = visibleRange(state);
  const found = read(x[0] + share[0] * (x[1] - x[0]), y[0] + share[1] * (y[1] - y[0]));
  if (!found) return "";
  const { classes } = snapshot;
  const side = taskOf(state.doc).hasTargets
    ? ""
    : `, ${found.f < 0 ? "outside" : "inside"} the region`;
  if (!classes) return `Here f ≈ ${formatNumber(found.f)}${side}`;
  const label = formatLabel(classes[found.vote ?? Number(found.f > 0)], classes);
  // Between grid lines, two decimals are all that can be trusted.
  const f = Math.abs(found.f) < 10 ? found.f.toFixed(2).replace("-", "−") : formatNumber(found.f);
  if (found.vote === undefined) return `Here f ≈ ${f}, so it predicts ${label}`;
  const ofPair = showsVote(state) || !snapshot.field ? "" : `this pair’s f ≈ ${f}, and `;
  return `Here ${ofPair}the vote is for ${label}`;
}

/** @param {HTMLElement} element */
function followPointer(element) {
  const surface = byId("surface");
  /** @type {Pair | null} */
  let share = null;
  const draw = () => {
    const state = store.get();
    const snapshot = state.ui.modelHidden || state.run.late ? null : currentSnapshot(state);
    setText(element, snapshot && share ? modelAt(state, snapshot, share) : "");
  };
  surface.addEventListener("pointermove", ({ clientX, clientY, buttons }) => {
    if (buttons) return;
    const { left, bottom, width, height } = surface.getBoundingClientRect();
    share = [(clientX - left) / width, (bottom - clientY) / height];
    draw();
  });
  const forget = () => {
    share = null;
    draw();
  };
  surface.addEventListener("pointerleave", forget);
  store.watch(
    ({ ui }) => ui.gesturing,
    (gesturing) => gesturing && forget(),
  );
  watchFrames((state) => [currentSnapshot(state), state.ui.modelHidden, state.run.late], draw);
}

/**
 * What the point's card says, for a screen where the card would cover the plot.
 * @param {State} state
 */
function cardInBrief(state) {
  const { hovered, gesturing } = state.ui;
  if (hovered === null || gesturing || !(hovered in state.doc.points.y)) return "";
  const { role, facts } = pointInModel(state, hovered);
  const telling = facts.filter(([, value]) => value !== "0").slice(0, FACTS_IN_A_LINE);
  return [role, ...telling.map((fact) => fact.join(" "))].join(" · ");
}

/** @param {HTMLElement} element */
export function mountReadout(element) {
  const [formula, numbers] = [el("span"), el("span", { class: "numbers" })];
  const linear = el("p", { id: "equation", ...control("equation", "Equation") }, formula, numbers);
  const [pointer, card] = [el("p", { id: "at-pointer" }), el("p", { id: "point-in-brief" })];
  element.append(linear, pointer, card);
  watchFrames(
    equation,
    (texts) => {
      setText(formula, texts[0]);
      setText(numbers, texts[1]);
    },
    ({ ui }) => (ui.gesturing ? REST_IN_DRAG_MS : 0),
  );
  watchFrames(cardInBrief, (text) => setText(card, text));
  followPointer(pointer);
}
