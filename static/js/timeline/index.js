/** Under the plane: "Train SVM" and the transport for its iterates. */

import { control } from "../controls/inputs.js";
import { currentMachine, currentSnapshot, frameIndex } from "../state/run.js";
import { store } from "../state/store.js";
import { seek, step, stopTraining, togglePlay, trainFromScratch } from "../training/training.js";
import { el, setText } from "../ui/dom.js";
import { formatCount } from "../ui/format.js";
import { icon, iconButton } from "../ui/icons.js";
import { watchFrames } from "../ui/schedule.js";

/**
 * "Update 12" within SGD's first epoch and when stepping, else "Epoch 54"; "Step 12" otherwise.
 * @param {import("../state/state.js").State} state
 */
function placeName(state) {
  const machine = currentMachine(state);
  if (!machine) return "";
  const step = currentSnapshot(state)?.step ?? 0;
  const single = state.run.between !== null;
  if (!machine.method.endsWith("sgd")) return `Step ${formatCount(single ? machine.step : step)}`;
  if (single || step === 0) return `Update ${formatCount(machine.updates)}`;
  return `Epoch ${formatCount(step)}`;
}

/** @param {import("../state/state.js").State} state */
const canStep = (state) => currentMachine(state) !== null && !state.run.late;

function trainButtons() {
  const train = el("button", { class: "button primary", onclick: trainFromScratch }, "Train SVM");
  const stop = iconButton("stop", "Stop", stopTraining, { class: "button quiet icon stop" });
  store.watch(
    ({ run, ui }) => [run.phase === "empty", !ui.gesturing && (run.playing || run.waiting)],
    ([empty, busy]) => {
      train.disabled = empty;
      stop.disabled = !busy;
    },
  );
  return el("div", { class: "row", ...control("train", "Train SVM") }, train, stop);
}

function transport() {
  const play = iconButton("play", "Play", togglePlay);
  const back = iconButton("back", "Step back", () => step(-1));
  const forward = iconButton("forward", "Step forward", () => step(1));
  const oninput = () => seek(scrubber.valueAsNumber);
  const scrubber = el("input", { type: "range", min: 0, "aria-label": "Iterate", oninput });
  const label = el("span", { class: "step" });

  store.watch(
    ({ run }) => [run.playing, run.phase === "empty"],
    ([playing, disabled]) => {
      const title = playing ? "Pause" : "Play";
      Object.assign(play, { title, ariaLabel: title, disabled });
      play.replaceChildren(icon(playing ? "pause" : "play"));
    },
  );
  watchFrames(
    (state) => [state.run.frames.length, currentSnapshot(state), canStep(state)],
    (_, state) => {
      const count = state.run.frames.length;
      scrubber.disabled = count < 2;
      for (const button of [back, forward]) button.disabled = !canStep(state);
      scrubber.max = String(Math.max(1, count - 1));
      scrubber.valueAsNumber = count < 2 ? 1 : frameIndex(state);
      scrubber.ariaValueText = placeName(state);
      setText(label, scrubber.ariaValueText);
    },
  );
  const attributes = { class: "transport", ...control("timeline", "Timeline") };
  return el("div", attributes, back, play, forward, scrubber, label);
}

/** @param {HTMLElement} element */
export function mountTimeline(element) {
  element.append(trainButtons(), transport());
}
