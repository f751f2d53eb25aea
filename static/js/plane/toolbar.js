/** Above the plane: the tools, the class to draw with, history, and a menu of the rest. */

import { checkbox, control, segmented } from "../controls/inputs.js";
import { setProjector } from "../controls/projector.js";
import { chooseBrush, removePoints } from "../state/actions.js";
import { redo, undo } from "../state/history.js";
import { freshLabel, MAX_CLASSES } from "../state/points.js";
import { store } from "../state/store.js";
import { taskOf } from "../state/tasks.js";
import { viewPicker } from "../table/view-picker.js";
import { el } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { brushes } from "./brushes.js";
import { fitView, ZOOM_STEP, zoom } from "./navigation.js";
import { canPrune, keepSupportVectors } from "./prune.js";
import { showKeys } from "./shortcuts.js";
import { TOOLS } from "./tools.js";

/**
 * @import {State} from "../state/state.js"
 * @import {Tool} from "../state/ui.js"
 * @import {Icon} from "../ui/icons.js"
 */

/** @type {Tool[]} Dragging an empty place pans too, so that tool waits in the menu. */
const IN_SIGHT = ["add", "spray", "erase", "flip"];

/** @param {Tool} tool */
const chooseTool = (tool) => store.patch({ ui: { tool } });

/**
 * @param {HTMLButtonElement} button
 * @param {(state: State) => boolean} condition
 */
function enabledWhen(button, condition) {
  store.watch(condition, (enabled) => button.toggleAttribute("disabled", !enabled));
  return button;
}

/** @type {(name: Icon, label: string, onclick: (() => void) | null, more?: object) => HTMLButtonElement} */
const command = (name, label, onclick, more = {}) =>
  el(
    "button",
    { class: `button quiet ${name}`, onclick, ...more },
    icon(name),
    el("span", {}, label),
  );

/** @param {State} state */
const canRedo = ({ history }) => history.future.length > 0;

function tools() {
  const options = IN_SIGHT.map((value) => ({
    value,
    content: [icon(value), el("span", {}, TOOLS[value].title)],
    attributes: { value },
  }));
  const input = segmented("Tool", options, chooseTool);
  store.watch(({ ui }) => ui.tool, input.show);
  store.watch(
    ({ doc }) => taskOf(doc).hasClasses,
    (hasClasses, { ui }) => {
      input.element.querySelector("[value=flip]")?.toggleAttribute("hidden", !hasClasses);
      if (!hasClasses && ui.tool === "flip") chooseTool("add");
    },
  );
  return el("div", { class: "tools", ...control("tools", "Drawing tools") }, input.element);
}

function menu() {
  const closing = { popovertarget: "plane-menu", popovertargetaction: "hide" };
  /** @type {(name: Icon, label: string, run: () => void, key?: string) => HTMLButtonElement} */
  const item = (name, label, run, key) =>
    command(name, label, run, { ...closing, "aria-keyshortcuts": key });
  const addClass = () => chooseBrush(freshLabel(store.get().doc.classes));
  const clear = () => removePoints([...store.get().doc.points.y.keys()]);
  const test = checkbox("New points are test points", undefined, (brushTest) =>
    store.patch({ ui: { brushTest } }),
  );
  store.watch(({ ui }) => ui.brushTest, test.show);

  const [newClass, panTool] = [
    item("add", "Add a class", addClass),
    item("pan", TOOLS.pan.title, () => chooseTool("pan")),
  ];
  for (const part of [newClass, panTool, test.element]) part.classList.add("for-drawing");

  const editing = [
    // A narrow toolbar has no room for its own.
    enabledWhen(item("redo", "Redo", redo), canRedo),
    enabledWhen(newClass, ({ doc }) => taskOf(doc).hasClasses && doc.classes.length < MAX_CLASSES),
    test.element,
    enabledWhen(
      item("support", "Remove all but the support vectors", keepSupportVectors),
      canPrune,
    ),
    enabledWhen(item("clear", "Clear", clear), ({ doc }) => doc.points.y.length > 0),
  ];
  const viewing = [
    command("zoomIn", "Zoom in", () => zoom(ZOOM_STEP)),
    command("zoomOut", "Zoom out", () => zoom(1 / ZOOM_STEP)),
    item("fit", "Fit the points", fitView),
    panTool,
  ];
  const wholePage = [
    item("projector", "Projector view", () => setProjector(true), "B"),
    item("keys", "Keys", showKeys, "?"),
  ];
  return el(
    "div",
    { class: "menu-holder" },
    command("more", "More", null, { popovertarget: "plane-menu", "aria-label": "More" }),
    el(
      "div",
      { id: "plane-menu", class: "menu", popover: true },
      el("div", control("edit", "Clear, and keep the support vectors"), editing),
      el("div", control("zoom", "Zoom"), viewing),
      el("div", { class: "whole-page" }, wholePage),
    ),
  );
}

/** @param {HTMLElement} element */
export function mountToolbar(element) {
  const history = el(
    "div",
    { class: "history", ...control("history", "Undo and redo") },
    enabledWhen(command("undo", "Undo", undo), (state) => state.history.past.length > 0),
    enabledWhen(command("redo", "Redo", redo, { title: "Redo", "aria-label": "Redo" }), canRedo),
  );
  element.append(tools(), viewPicker(), brushes(), history, menu());
}
