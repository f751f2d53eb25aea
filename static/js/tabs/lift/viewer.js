/** A 3-D figure that turns by dragging, or by two sliders for the keyboard. */

import { el } from "../../ui/dom.js";
import { Plotly, themedAxis, themedLayout, token } from "../../ui/plotting.js";
import { chart, selectClicked } from "../parts.js";

const DISTANCE = 2.3;
const DEGREE = Math.PI / 180;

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
  const aim = () => Plotly.relayout(figure.element, { "scene.camera": camera() });
  const turn = angleSlider("Turn", 180, -57, aim);
  const tilt = angleSlider("Tilt", 87, 18, aim);
  const sliders = el("div", { class: "row" }, turn.label, tilt.label);
  const element = el("div", { class: "tab-section", hidden: true }, figure.element, sliders);

  function camera() {
    const [around, above] = [turn, tilt].map(({ input }) => input.valueAsNumber * DEGREE);
    const radius = DISTANCE * Math.cos(above);
    const [x, y] = [radius * Math.cos(around), radius * Math.sin(around)];
    return { eye: { x, y, z: DISTANCE * Math.sin(above) }, center: { x: 0, y: 0, z: -0.1 } };
  }

  /** @param {any} change */
  function follow(change) {
    const eye = change["scene.camera"]?.eye;
    if (!eye) return;
    turn.input.valueAsNumber = Math.atan2(eye.y, eye.x) / DEGREE;
    tilt.input.valueAsNumber = Math.atan2(eye.z, Math.hypot(eye.x, eye.y)) / DEGREE;
  }

  /**
   * @param {import("./scenes.js").Scene} scene
   * @param {string[]} columns
   */
  function show({ traces, range }, columns) {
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
      aspectratio: { x: 1, y: 1, z: 0.85 },
      dragmode: "turntable",
      camera: camera(),
    };
    const margin = { l: 0, r: 0, t: 0, b: 0 };
    const legend = { orientation: "h", x: 0, y: 1, itemsizing: "constant" };
    figure.draw(traces, themedLayout({ scene, margin, legend, showlegend: true }));
  }

  return { element, show };
}
