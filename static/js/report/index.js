/** The report: the verdict in words, then the numbers behind it. */

import { control } from "../controls/inputs.js";
import { currentMachine, currentSnapshot } from "../state/run.js";
import { el, setText } from "../ui/dom.js";
import { formatPercent } from "../ui/format.js";
import { watchFrames } from "../ui/schedule.js";
import { chart, kktSeries, objectiveSeries } from "./charts.js";
import { footnote, kktTable, objective, scores } from "./numbers.js";
import { statusOf } from "./status.js";

/** @import {State} from "../state/state.js" */

const REST_IN_DRAG_MS = 120;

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
      words.className = `notice verdict ${tone}`;
      setText(headline, first);
      setText(detail, second);
    },
    restFor,
  );
  watchFrames(
    ({ run, ui }) =>
      ui.modelHidden ? [] : (run.answer?.warnings ?? []).map(({ message }) => message),
    (messages) => {
      warnings.replaceChildren(...messages.map((text) => el("li", { class: "notice warn" }, text)));
    },
    restFor,
  );
  return el("div", control("verdict", "Verdict"), words, warnings);
}

/** @param {HTMLElement} element */
export function mountReport(element) {
  const parts = { scores: scores(), kkt: kktTable(), objective: objective(), note: footnote() };
  const share = el("span", { class: "share", "data-figure": "kkt" });
  /** @type {(name: string, label: string, ...children: (HTMLElement | string)[]) => HTMLElement} */
  const section = (name, label, ...children) =>
    el("div", { class: "figures", ...control(name, label) }, children);

  element.append(
    verdict(),
    section("scores", "Scores", parts.scores.element),
    section(
      "kkt",
      "KKT conditions",
      el("h2", { class: "heading" }, "KKT conditions", share),
      parts.kkt.element,
      chart("kkt-chart", "The share of points that meet KKT, at each iterate", kktSeries),
    ),
    section(
      "objective",
      "Objective",
      el("h2", { class: "heading" }, "Objective"),
      parts.objective.element,
      chart("objective-chart", "The primal and dual objectives, at each iterate", objectiveSeries),
      parts.note.element,
    ),
  );

  watchFrames(
    (state) => [currentSnapshot(state) ?? state.doc.settings, state.ui.modelHidden],
    (_, state) => {
      const hidden = state.ui.modelHidden;
      const snapshot = hidden ? null : currentSnapshot(state);
      const machine = hidden ? null : currentMachine(state);
      const { settings } = state.run.trained ?? state.doc;
      for (const part of Object.values(parts)) part.show({ snapshot, machine, settings });
      setText(share, formatPercent(machine?.kkt_satisfied));
      element.classList.toggle("modelless", machine === null);
    },
    restFor,
  );
}
