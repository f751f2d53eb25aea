/** The keys that work anywhere on the page, and the help that lists them with the plane's own. */

import { setProjector } from "../controls/projector.js";
import { embedded } from "../state/boot.js";
import { redo, undo } from "../state/history.js";
import { store } from "../state/store.js";
import { trainFromScratch } from "../training/training.js";
import { el, isTyping, openDialog } from "../ui/dom.js";
import { stepLayers } from "./legend.js";

/** @typedef {[keys: string[], effect: string][]} Keys */

/** @type {Keys} */
const ON_THE_PLANE = [
  [["←", "↑", "→", "↓"], "move"],
  [["Enter"], "use the tool"],
  [["N", "P"], "next, previous point"],
  [["Esc"], "let go"],
  [["Del"], "erase"],
  [["F"], "flip"],
  [["+", "−"], "zoom"],
  [["0"], "fit"],
];

/** @type {Keys} */
const ANYWHERE = [
  [["T"], "train"],
  [["B"], "big screen: the projector view"],
  [["Page Down", "Page Up"], "on the projector, show or hide one more layer"],
  [["Ctrl+Z", "Ctrl+Shift+Z"], "undo, redo"],
  [["?"], "this list"],
];

/** @param {Keys} keys */
const items = (keys) =>
  keys.map(([names, effect]) =>
    el(
      "li",
      {},
      el(
        "span",
        { class: "pressed" },
        names.map((name) => el("kbd", {}, name)),
      ),
      " ",
      effect,
    ),
  );

export const planeKeys = () =>
  el("ul", { id: "plane-keys", class: "key-list" }, items(ON_THE_PLANE));

export function showKeys() {
  openDialog(
    "Keys",
    el("h3", {}, "Anywhere but in a text box"),
    el("ul", { class: "key-list" }, items(ANYWHERE)),
    el("h3", {}, "With the plane focused"),
    el("p", {}, "The arrows move the cursor, or the selected point. With Shift they move a pixel."),
    el("ul", { class: "key-list" }, items(ON_THE_PLANE)),
  );
}

/**
 * @param {KeyboardEvent} event
 * @returns {(() => void) | undefined}
 */
function commandFor({ key, ctrlKey, metaKey, altKey, shiftKey, repeat }) {
  const letter = key.toLowerCase();
  if (ctrlKey || metaKey) return { z: shiftKey ? redo : undo, y: redo }[letter];
  if (altKey || repeat || embedded) return undefined;
  const { doc, run, ui } = store.get();
  const { projector } = doc.view;
  // Escape first closes whatever else is open.
  const somethingOpen = ui.lit || document.querySelector(":popover-open");
  /** @type {Record<string, (() => void) | false>} */
  const commands = {
    t: run.phase !== "empty" && trainFromScratch,
    b: () => setProjector(!projector),
    "?": showKeys,
    escape: projector && !somethingOpen && (() => setProjector(false)),
    pagedown: projector && (() => stepLayers(true)),
    pageup: projector && (() => stepLayers(false)),
  };
  return commands[letter] || undefined;
}

export function listenForShortcuts() {
  document.addEventListener("keydown", (event) => {
    // A list finds its options by their letters.
    const picking = event.target instanceof HTMLSelectElement && !event.ctrlKey && !event.metaKey;
    if (event.defaultPrevented || isTyping(event) || picking) return;
    const command = !document.querySelector("dialog[open]") && commandFor(event);
    if (!command) return;
    event.preventDefault();
    command();
  });
}
