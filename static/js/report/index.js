/** The report: the verdict in words, the few numbers that matter most, and the rest folded away. */

import { control } from "../controls/inputs.js";
import { currentMachine, currentSnapshot } from "../state/run.js";
import { store } from "../state/store.js";
import { mountWorking } from "../timeline/working.js";
import { showsVote } from "../training/pairs.js";
import { el, setText } from "../ui/dom.js";
import { fold } from "../ui/fold.js";
import { watchFrames } from "../ui/schedule.js";
import { explained, setExplained } from "../ui/terms.js";
import { chart, kktSeries, objectiveSeries } from "./charts.js";
import { nuGauge } from "./nu.js";
import { footnote, kktShare, kktTable, objective, scores, shownIn } from "./numbers.js";
import { statusOf, warningsOf } from "./status.js";

/** @import {State} from "../state/state.js" */

const REST_IN_DRAG_MS = 120;

const PRIMERS = {
  one_class:
    "The solid line encloses the region where points are usual. Those outside it are ringed as outliers, and ν caps their share. The gold points are support vectors: they alone hold the line in place.",
  classification:
    "The solid line is the boundary, and the dashed lines are its margins. The gold points are support vectors: they alone hold it in place. A point inside the margin has slack, and C sets its price.",
  regression:
    "The solid line is the prediction, and errors inside its tube are free. The gold points are support vectors: they alone hold it in place. A point outside the tube has slack, and C sets its price.",
};

/** @param {State} state */
function restFor({ doc, ui }) {
  if (doc.view.tab !== "report") return Infinity;
  return ui.gesturing ? REST_IN_DRAG_MS : 0;
}

function verdict() {
  const [headline, detail] = [el("strong"), el("span")];
  const words = el("p", { id: "verdict" }, headline, " ", detail);
  const warnings = el("ul", { id: "warnings", class: "warnings" });
  watchFrames(
    (state) => {
      const status = statusOf(state);
      return [status.tone, status.headline, status.detail];
    },
    ([tone, first, second]) => {
      words.className = `verdict ${tone}`;
      setExplained(headline, first);
      setExplained(detail, second);
    },
    restFor,
  );
  watchFrames(
    warningsOf,
    (messages) => {
      const items = messages.map((text) => el("li", { class: "notice warn" }, explained(text)));
      warnings.replaceChildren(...items);
    },
    restFor,
  );
  return el("div", control("verdict", "Verdict"), words, warnings);
}

function primer() {
  const words = el("p");
  store.watch(
    ({ doc }) => PRIMERS[doc.settings.task],
    (text) => setExplained(words, text),
  );
  const element = el(
    "div",
    { class: "primer" },
    el("h2", { class: "heading" }, "Reading the plot"),
    words,
  );
  // It describes one soft margin.
  store.watch(
    (state) => state.doc.settings.hard_margin || showsVote(state),
    (hidden) => Object.assign(element, { hidden }),
  );
  return element;
}

/** @param {HTMLElement} element */
export function mountReport(element) {
  const parts = {
    scores: scores(),
    nu: nuGauge(),
    share: kktShare(),
    cases: kktTable(),
    objective: objective(),
    note: footnote(),
  };
  /** @type {(name: string, label: string, ...children: HTMLElement[]) => HTMLElement} */
  const section = (name, label, ...children) =>
    el("div", { class: "figures", ...control(name, label) }, children);
  const working = el("div", { id: "working", hidden: true });
  const whose = el("p", { id: "report-pair", class: "hint" });

  element.append(
    verdict(),
    section("scores", "Scores", parts.scores.element),
    section("nu_bounds", "What ν bounds", parts.nu.element),
    section("kkt", "KKT conditions", parts.share.element),
    working,
    fold(
      "full-report",
      "Full report",
      whose,
      section(
        "kkt",
        "KKT conditions",
        parts.cases.element,
        chart("kkt-chart", "The share of points that meet KKT, at each iterate", kktSeries),
      ),
      section(
        "objective",
        "Objective",
        el("h2", { class: "heading" }, "Objective"),
        parts.objective.element,
        chart(
          "objective-chart",
          "The primal and dual objectives, at each iterate",
          objectiveSeries,
        ),
        parts.note.element,
      ),
    ),
    primer(),
  );
  mountWorking(working);

  watchFrames(
    (state) => [
      currentSnapshot(state) ?? state.doc.settings,
      currentMachine(state),
      state.ui.modelHidden,
      showsVote(state),
    ],
    (_, state) => {
      const shown = shownIn(state);
      for (const part of Object.values(parts)) part.show(shown);
      setText(whose, shown.pair && `These are for ${shown.pair}.`);
      whose.hidden = !shown.pair;
      element.classList.toggle("modelless", shown.machine === null);
    },
    restFor,
  );
}
