/** Says above the plot what cannot wait, and tells screen readers how a run ended. */

import { isSettled } from "../state/run.js";
import { store } from "../state/store.js";
import { byId, el, setText } from "../ui/dom.js";
import { watchFrames } from "../ui/schedule.js";
import { statusOf } from "./status.js";

/** @param {HTMLElement} banner */
export function mountBanner(banner) {
  watchFrames(
    (state) => {
      const { urgent, headline, actions } = statusOf(state);
      return urgent && !state.ui.gesture ? [headline, ...actions.map(({ label }) => label)] : [];
    },
    ([words], state) => {
      const buttons = statusOf(state).actions.map(({ label, run }) =>
        el("button", { class: "button", onclick: run }, label),
      );
      banner.hidden = !words;
      banner.replaceChildren(el("strong", {}, words), ...buttons);
    },
  );
  // The style sheet fades what is outdated, and shows work under way once it is slow enough to see.
  store.watch(
    ({ run, ui }) => [run.waiting || ui.loading, run.late],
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
