/** Says over the plane what cannot wait, and tells screen readers how a run ended. */

import { embedded } from "../state/boot.js";
import { isSettled, isTrainedOn } from "../state/run.js";
import { store } from "../state/store.js";
import { byId, el, setText } from "../ui/dom.js";
import { watchFrames } from "../ui/schedule.js";
import { statusOf } from "./status.js";

const TIP = "Click to add a point, or drag one and watch the boundary follow.";

/** @param {import("../state/state.js").State} state */
const isUntouched = ({ doc, history, ui }) =>
  !embedded &&
  !doc.lesson &&
  ui.tool === "add" &&
  history.past.length + history.future.length === 0;

/** @param {HTMLElement} banner */
export function mountBanner(banner) {
  watchFrames(
    (state) => {
      const { urgent, headline, action } = statusOf(state);
      if (state.ui.gesture) return [null];
      return urgent ? [headline, action?.label] : [isUntouched(state) ? TIP : null];
    },
    ([words], state) => {
      const { action } = statusOf(state);
      banner.hidden = words === null;
      banner.classList.toggle("tip", words === TIP);
      banner.replaceChildren(el(words === TIP ? "span" : "strong", {}, words));
      if (action)
        banner.append(el("button", { class: "button", onclick: action.run }, action.label));
    },
  );
  // The style sheet fades what is outdated, and shows work under way once it is slow enough to see.
  store.watch(
    ({ doc, run, ui }) => [
      run.phase === "working" || ui.loading,
      run.trained !== null &&
        !isTrainedOn(run.trained, doc) &&
        !(ui.gesturing && run.phase === "working"),
    ],
    ([working, outdated]) => {
      document.body.toggleAttribute("data-working", working);
      document.body.toggleAttribute("data-outdated", outdated);
    },
  );
  store.watch(
    (state) => {
      if (state.ui.gesturing || !(isSettled(state) || state.run.phase === "retrying")) return "";
      const { headline, detail } = statusOf(state);
      return `${headline} ${detail}`;
    },
    (words) => words && setText(byId("announcer"), words),
  );
}
