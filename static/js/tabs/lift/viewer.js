/** A 3-D figure in the plane's place, which turns by dragging or by two sliders for the keyboard. */

import { offerFigure } from "../../share/figures.js";
import { setCover } from "../../state/actions.js";
import { store } from "../../state/store.js";
import { el } from "../../ui/dom.js";
import { Plotly, themedAxis, themedLayout, token } from "../../ui/plotting.js";
import { chart, selectClicked } from "../parts.js";

const DISTANCE = 2.05;
const DEGREE = Math.PI / 180;
const HEIGHT = 0.85;
const RISE_MS = 1400;
/** The angles from which the figure looks like the flat plane. */
const FROM_ABOVE = [-90, 89];

/**
 * @param {string} name
 * @param {number} most
 * @param {number} value
 * @param {() => void} oninput
 */
function angleSlider(name, most, value, oninput) {
  const input = el("input", { type: "range", min: -most, max: most, step: 3, value, oninput });
  return { input, label: el("label", { class: "angle" }, name, input) };
}

export function viewer() {
  const description = "The training points in three dimensions, with the plane that cuts them";
  const figure = chart("lift", description, {
    plotly_click: selectClicked,
    plotly_relayout: follow,
  });
  offerFigure({ name: "lift", title: "Lift", element: figure.element });
  /** From 0, flat and seen from above, to 1. */
  let risen = 0;
  const aim = () =>
    Plotly.relayout(figure.element, { "scene.camera": camera(), "scene.aspectratio": shape() });
  const shape = () => ({ x: 1, y: 1, z: HEIGHT * Math.max(risen, 0.01) });
  const turn = angleSlider("Turn", 180, -57, aim);
  const tilt = angleSlider("Tilt", 87, 18, aim);
  const hint = el(
    "p",
    { class: "hint" },
    "Drag the figure to turn it. Any other tab brings the plane back.",
  );
  const sliders = el("div", { class: "row" }, turn.label, tilt.label);
  const element = el("div", { class: "tab-section", hidden: true }, sliders, hint);

  function camera() {
    const [around, above] = [turn, tilt].map(
      ({ input }, at) => (risen * input.valueAsNumber + (1 - risen) * FROM_ABOVE[at]) * DEGREE,
    );
    const radius = DISTANCE * Math.cos(above);
    const [x, y] = [radius * Math.cos(around), radius * Math.sin(around)];
    return { eye: { x, y, z: DISTANCE * Math.sin(above) }, center: { x: 0, y: 0, z: -0.1 } };
  }

  /** @param {any} change */
  function follow(change) {
    const eye = change["scene.camera"]?.eye;
    if (!eye || risen < 1) return;
    turn.input.valueAsNumber = Math.atan2(eye.y, eye.x) / DEGREE;
    tilt.input.valueAsNumber = Math.atan2(eye.z, Math.hypot(eye.x, eye.y)) / DEGREE;
  }

  /**
   * @param {import("./scenes.js").Scene} scene
   * @param {string[]} columns
   */
  function show({ traces, range }, columns) {
    const arriving = store.get().ui.cover !== figure.element;
    if (arriving) {
      risen = matchMedia("(prefers-reduced-motion: reduce)").matches ? 1 : 0;
      setCover(figure.element);
    }
    element.hidden = false;
    element.ariaBusy = null;
    /** @type {(title: string, overrides?: object) => object} */
    const axis = (title, overrides) =>
      themedAxis(title, { gridcolor: token("line"), showspikes: false, nticks: 5, ...overrides });
    const scene = {
      xaxis: axis(columns[0]),
      yaxis: axis(columns[1]),
      // The buttons above name the height; as a title it would be cut off at the side.
      zaxis: axis(" ", { range }),
      aspectmode: "manual",
      aspectratio: shape(),
      dragmode: "turntable",
      camera: camera(),
    };
    const margin = { l: 0, r: 0, t: 0, b: 0 };
    const legend = { orientation: "h", x: 0, y: 1, itemsizing: "constant" };
    figure.draw(traces, themedLayout({ scene, margin, legend, showlegend: true }));
    if (arriving && risen < 1) requestAnimationFrame((start) => rise(start, start));
  }

  /**
   * @param {number} start
   * @param {number} now
   */
  function rise(start, now) {
    if (!figure.element.isConnected) return;
    const time = Math.min(1, (now - start) / RISE_MS);
    risen = (1 - Math.cos(Math.PI * time)) / 2;
    aim();
    if (time < 1) requestAnimationFrame((next) => rise(start, next));
  }

  function hide() {
    element.hidden = true;
    if (store.get().ui.cover === figure.element) setCover(null);
  }

  return { element, show, hide };
}
