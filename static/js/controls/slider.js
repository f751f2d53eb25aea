/** A number from a schema: a slider over its useful range, and a box that takes any valid value. */

import { beginGesture, endGesture } from "../state/history.js";
import { el } from "../ui/dom.js";
import { readNumber } from "../ui/read-number.js";

/** @import {Property, SliderRange} from "../state/boot.js" */

const LOG_STEP = 0.05;

let sliders = 0;

/**
 * @param {SliderRange} range
 * @param {boolean} whole
 */
function scaleOf({ min, max, scale }, whole) {
  const log = scale === "log";
  /** @type {(value: number) => number} */
  const position = (value) => (log ? Math.log10(Math.max(value, min)) : value);
  const [low, high] = [position(min), position(max)];
  // Even steps that end on the maximum.
  const step = log ? (high - low) / Math.round((high - low) / LOG_STEP) : whole ? 1 : max / 100;
  return {
    attributes: { min: low, max: high + step / 1000, step },
    position,
    /** @param {number} at */
    valueAt(at) {
      const value =
        at > high - step / 2 ? max : Number((log ? 10 ** at : at).toPrecision(log ? 2 : 3));
      return whole ? Math.round(value) : value;
    },
  };
}

/** @param {number} value */
function compact(value) {
  const text = String(value);
  return text.length > 7 && value.toExponential().length < text.length
    ? value.toExponential()
    : text;
}

/**
 * @param {Property} numeric
 * @param {number} value
 * @returns {string} empty if the value is valid
 */
function complaint({ type, exclusiveMinimum, minimum = -Infinity, maximum = Infinity }, value) {
  if (exclusiveMinimum !== undefined) {
    const allowed = value > exclusiveMinimum && value <= maximum;
    return allowed ? "" : `must be a number over ${exclusiveMinimum}, up to ${compact(maximum)}.`;
  }
  const whole = type === "integer";
  if (value >= minimum && value <= maximum && (!whole || Number.isInteger(value))) return "";
  return `must be a ${whole ? "whole " : ""}number from ${compact(minimum)} to ${compact(maximum)}.`;
}

/**
 * A property without an `x-slider` range gets the box alone. One that also takes a word, such as
 * "auto", gets a button for it, and `show` is then given the number that the word stood for.
 * @param {{name: string, property: Property, onChange: (value: any) => void}} options
 * @returns {{element: HTMLElement, show: (value: number | string | null, resolved?: number | null) => void}}
 */
export function slider({ name, property, onChange }) {
  const { title, description, anyOf = [property], "x-slider": range } = property;
  const numeric = anyOf.find((option) => option.const === undefined) ?? property;
  const word = anyOf.find((option) => option.const !== undefined)?.const;
  const scale = range && scaleOf(range, numeric.type === "integer");
  const id = `slider-${name}-${++sliders}`;
  let shown = "";

  const problem = el("p", { class: "hint problem", role: "alert", hidden: true });
  /** @param {string} text */
  const complain = (text) => {
    problem.textContent = text && `${title} ${text}`;
    problem.hidden = !text;
    box.ariaInvalid = String(Boolean(text));
  };
  /** Drops whatever was typed, and any complaint about it. */
  const revert = () => {
    box.value = shown;
    box.style.setProperty("--digits", String(shown.length));
    complain("");
  };
  const onTyped = () => {
    const text = box.value.trim().toLowerCase();
    const value = word && ["", "auto", word].includes(text) ? word : readNumber(text);
    const fault = typeof value === "number" && complaint(numeric, value);
    if (fault) return complain(fault);
    if (typeof value === "number") shown = compact(value);
    revert();
    onChange(value);
  };
  const described = { "aria-describedby": `${id}-hint` };
  const box = el("input", {
    id,
    type: "text",
    inputmode: "decimal",
    autocomplete: "off",
    onchange: onTyped,
    onkeydown: (/** @type {KeyboardEvent} */ { key }) => key === "Escape" && revert(),
    ...described,
  });
  const track =
    scale &&
    el("input", {
      type: "range",
      "aria-label": title,
      ...described,
      ...scale.attributes,
      oninput(/** @type {{target: HTMLInputElement}} */ { target }) {
        beginGesture();
        onChange(scale.valueAt(target.valueAsNumber));
      },
      onchange: endGesture,
      onpointerup: endGesture,
      onpointercancel: endGesture,
    });
  // Until a model says what the word stands for, the thumb rests in the middle.
  if (track) track.valueAsNumber = (Number(track.min) + Number(track.max)) / 2;
  const toggleWord = () =>
    onChange(automatic?.ariaPressed === "true" && shown ? Number(shown) : word);
  const automatic = word
    ? el(
        "button",
        { class: "auto", "aria-label": `${title} auto`, onclick: toggleWord },
        el("span", {}, "auto"),
      )
    : null;

  return {
    element: el(
      "div",
      { class: "slider" },
      el("div", { class: "name" }, el("label", { for: id }, title), automatic),
      track,
      box,
      el("p", { class: "hint", id: `${id}-hint` }, description),
      problem,
    ),
    show(value, resolved) {
      const number =
        typeof value === "number" ? value : resolved && Number(resolved.toPrecision(4));
      if (automatic) automatic.ariaPressed = String(value === word);
      shown = number == null ? "" : compact(number);
      revert();
      if (!track || number == null) return;
      track.ariaValueText = shown;
      // Several positions may round to one whole number, and the thumb must be able to pass them.
      if (scale.valueAt(track.valueAsNumber) !== number)
        track.valueAsNumber = scale.position(number);
    },
  };
}
