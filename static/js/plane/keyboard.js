/** The keyboard on the plane: a cursor that does whatever the pointer can. */

import { removePoints, select } from "../state/actions.js";
import { beginGesture, endGesture } from "../state/history.js";
import { store } from "../state/store.js";
import { el } from "../ui/dom.js";
import { MARGIN, toData } from "./geometry.js";
import { fitView, pan, ZOOM_STEP, zoom } from "./navigation.js";
import {
  flip,
  movePoint,
  pixelOfPoint,
  pointsNear,
  strokeAt,
  toolOf,
  withinAxes,
} from "./tools.js";

/** @import {Pair} from "../state/state.js" */

/** @type {Record<string, Pair>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STEP = 10;

/** @param {HTMLElement} surface */
export function listenToKeyboard(surface) {
  const crosshair = el("div", { class: "crosshair" });
  surface.append(crosshair);
  /** @type {Pair | null} */
  let placed = null;

  /** @returns {Pair} */
  const cursor = () => {
    const state = store.get();
    const { selected, size } = state.ui;
    if (selected !== null) return pixelOfPoint(state, selected);
    return withinAxes(placed ?? [MARGIN.l + size[0] / 2, MARGIN.t + size[1] / 2]);
  };
  const target = () => store.get().ui.selected ?? pointsNear(cursor(), STEP * 0.75).at(0);

  /** @param {Pair} pixels */
  const nudge = ([right, down]) => {
    const { selected } = store.get().ui;
    const [left, top] = cursor();
    if (toolOf(store.get()) === "pan") {
      beginGesture();
      pan([-3 * right, -3 * down]);
    } else if (selected === null) {
      placed = [left + right, top + down];
    } else {
      beginGesture();
      movePoint(selected, [left + right, top + down]);
    }
  };

  /** @param {1 | -1} step */
  const selectNext = (step) => {
    const { doc, ui } = store.get();
    const count = doc.points.y.length;
    if (count > 0) select(((ui.selected ?? Math.min(0, -step)) + step + count) % count);
  };

  const useTool = () => {
    const state = store.get();
    const { gesture } = state.ui;
    if (!gesture) return strokeAt(cursor(), target()).tap();
    gesture.down?.(toData(state, cursor()));
    gesture.up?.(toData(state, cursor()));
  };

  const remove = () => removePoints([target() ?? []].flat());

  /** @type {Record<string, () => void>} */
  const commands = {
    Enter: useTool,
    " ": useTool,
    Delete: remove,
    Backspace: remove,
    n: () => selectNext(1),
    p: () => selectNext(-1),
    f: () => flip(target()),
    "+": () => zoom(ZOOM_STEP, cursor()),
    "=": () => zoom(ZOOM_STEP, cursor()),
    "-": () => zoom(1 / ZOOM_STEP, cursor()),
    0: fitView,
  };

  const showCursor = () => {
    const [left, top] = cursor();
    crosshair.style.translate = `${left - MARGIN.l}px ${top - MARGIN.t}px`;
  };

  /** @param {KeyboardEvent} event */
  const letGo = (event) => {
    const { selected, hovered } = store.get().ui;
    // With nothing to let go of, Escape is left to the rest of the page.
    if (
      event.key !== "Escape" ||
      (hovered === null && (selected === null || event.target !== surface))
    )
      return;
    if (document.querySelector("dialog[open], :popover-open")) return;
    event.preventDefault();
    placed = cursor();
    store.patch({ ui: { hovered: null, ...(event.target === surface && { selected: null }) } });
    showCursor();
  };
  document.body.addEventListener("keydown", letGo);

  surface.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    const command = commands[event.key] ?? commands[event.key.toLowerCase()];
    if (event.ctrlKey || event.metaKey || event.altKey || !(arrow || command)) return;
    event.preventDefault();
    const step = event.shiftKey ? 1 : STEP;
    placed = cursor();
    if (arrow) nudge([arrow[0] * step, arrow[1] * step]);
    else command();
    showCursor();
    store.patch({ ui: { hovered: target() ?? null } });
  });
  surface.addEventListener("keyup", (event) => event.key in ARROWS && endGesture());
  surface.addEventListener("focus", showCursor);
  surface.addEventListener("blur", () => {
    store.patch({ ui: { hovered: null } });
    if (store.get().ui.held === null) endGesture();
  });
}
