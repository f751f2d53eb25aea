/** Among many classes: the vote of them all, or one pair's machine. */

import { control } from "../controls/inputs.js";
import { setView } from "../state/actions.js";
import { store } from "../state/store.js";
import { machineOf, pairsOf } from "../training/pairs.js";
import { el } from "../ui/dom.js";
import { formatLabel } from "../ui/format.js";

/** @param {import("../state/state.js").State} state */
const classesOf = ({ run }) => run.trained?.classes ?? [];

export function pairPicker() {
  const onchange = () => {
    const pair = pairsOf(classesOf(store.get()))[picker.selectedIndex - 1] ?? null;
    setView({ pair });
  };
  const picker = el("select", { "aria-label": "Pair of classes on show", onchange });
  const attributes = { class: "pair-picker", ...control("pair", "Pair of classes") };
  const element = el("div", attributes, picker);
  store.watch(
    (state) => [state.doc.view.pair, ...classesOf(state)],
    (_, state) => {
      const classes = classesOf(state);
      const names = pairsOf(classes).map((pair) =>
        pair.map((label) => formatLabel(label, classes)).join(" against "),
      );
      picker.replaceChildren(...["All classes", ...names].map((name) => el("option", {}, name)));
      picker.selectedIndex = 1 + (machineOf(classes, state.doc.view.pair) ?? -1);
      element.hidden = classes.length < 3;
    },
  );
  return element;
}
