/** While the run is paused on an update: that update's arithmetic. */

import { control } from "../controls/inputs.js";
import { embedded } from "../state/boot.js";
import { currentMachine, currentSnapshot } from "../state/run.js";
import { store } from "../state/store.js";
import { taskOf } from "../state/tasks.js";
import { showsVote } from "../training/pairs.js";
import { byId, el } from "../ui/dom.js";
import { formatCount } from "../ui/format.js";
import { watchFrames } from "../ui/schedule.js";
import { explained } from "../ui/terms.js";
import { stagesOf } from "./arithmetic.js";
import { smoBox } from "./smo-box.js";

/**
 * @import {Machine} from "../training/answer.js"
 * @import {State} from "../state/state.js"
 * @import {Trained} from "../state/run.js"
 */

const SYMBOLS = {
  sgd: "z is the point’s centred features, η the step size, and q how far f moves there for each unit of the multiplier.",
  plain_sgd: "z is the point’s centred features, η the step size, and n the number of points.",
  smo: "",
};

/** @type {(state: State) => boolean} whether the report may be out of sight */
const isAway = ({ doc }) => embedded || doc.view.projector || doc.view.tab !== "report";

/** @param {State} state */
function pausedMachine(state) {
  const { playing, late, between } = state.run;
  // Away from the report it takes room from something else, so it waits for a step button.
  if (isAway(state) && !between) return null;
  const paused = !playing && !late && currentSnapshot(state)?.status === "running";
  return paused && !state.ui.modelHidden ? currentMachine(state) : null;
}

/** @param {string} text */
const hint = (text) => el("p", { class: "hint" }, text);

/**
 * @param {Machine} machine
 * @param {Trained} trained
 */
function working({ update, updates, method }, trained) {
  if (updates === 0) return [hint("Press Step forward to see the first update worked out.")];
  if (!update) {
    const many = `Step ${formatCount(updates)} moved many multipliers at once, so it has no one pair’s working.`;
    const next = "Press Step forward to see the next update worked out.";
    return [hint(method.endsWith("sgd") ? next : many)];
  }
  const number = (/** @type {number} */ row) => trained.trainRows[row] + 1;
  const title =
    update.kind === "smo"
      ? `Step ${formatCount(updates)}: α₁ is point ${number(update.rows[0])}’s, α₂ point ${number(update.rows[1])}’s`
      : `Update ${formatCount(updates)} visits point ${number(update.row)}`;
  const { epsilon, standardize } = trained.settings;
  const stages = stagesOf(update, taskOf(trained).hasNumericTarget ? epsilon : null).map(
    ({ words, sums }) =>
      el(
        "li",
        {},
        explained(words),
        sums.map((sum) => el("span", { class: "written" }, sum)),
      ),
  );
  const notes = [SYMBOLS[update.kind], standardize && "All are in standardised units."];
  return [
    el("h2", {}, title),
    ...(update.kind === "smo" ? [smoBox(update)] : []),
    el("ol", {}, stages),
    hint(notes.filter(Boolean).join(" ")),
  ];
}

/**
 * Keeps the working in sight: in the report, above another tab, or, where the page is one column and
 * the report is far down it, under the step buttons.
 * @param {HTMLElement} element
 */
function keepInSight(element) {
  const home = new Comment();
  element.before(home);
  const narrow = matchMedia("(width < 1000px)");
  const place = () => {
    const state = store.get();
    const scrolls = narrow.matches && !embedded && !state.doc.view.projector;
    (scrolls ? byId("timeline") : isAway(state) ? byId("tabbar") : home).after(element);
  };
  narrow.addEventListener("change", place);
  store.watch((state) => [state.doc.view.projector, isAway(state)], place);
}

/** @param {HTMLElement} element */
export function mountWorking(element) {
  const body = el("div", { class: "update", ...control("working", "Arithmetic of an update") });
  element.append(body);
  keepInSight(element);
  watchFrames(
    (state) => [pausedMachine(state), showsVote(state)],
    (_, state) => {
      const [machine, { trained }] = [pausedMachine(state), state.run];
      const choose = [hint("Choose a pair of classes to see its updates worked out.")];
      const parts =
        machine && trained ? (showsVote(state) ? choose : working(machine, trained)) : [];
      body.replaceChildren(...parts);
      element.hidden = parts.length === 0;
    },
  );
}
