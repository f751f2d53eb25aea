/** The weight of one training point. */

import { editPoint, select } from "../state/actions.js";
import { weightOf } from "../state/points.js";
import { el } from "../ui/dom.js";
import { slider } from "./slider.js";

/** @type {import("../state/boot.js").Property} */
const WEIGHT = {
  title: "Weight",
  description: "It counts as this many points, and is drawn to size.",
  minimum: 0.001,
  maximum: 1000,
  "x-slider": { min: 0.1, max: 100, scale: "log" },
};

export function weightSlider() {
  let index = 0;
  /** @param {number} weight */
  const onChange = (weight) => {
    // The point on show may be only the model's heaviest, which the new weight could change.
    select(index);
    editPoint(index, { weight });
  };
  const input = slider({ name: "weight", property: WEIGHT, onChange });
  const note = el("p", { class: "hint" }, "Weights price slack, and the hard margin allows none.");
  const element = el("div", { id: "point-weight", class: "setting" }, input.element, note);
  /** @type {number | null} */
  let shown = null;
  return {
    element,
    /**
     * @param {import("../state/state.js").Doc} doc
     * @param {number} point
     */
    show({ points, settings }, point) {
      // It keeps its room, so that the table below holds still.
      element.style.visibility = points.test[point] === false ? "" : "hidden";
      note.hidden = !settings.hard_margin;
      if (point === index && shown === weightOf(points, point)) return;
      [index, shown] = [point, weightOf(points, point)];
      input.show(shown);
    },
  };
}
