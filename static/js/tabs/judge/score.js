/** A score in words, and as an interval on a scale beside the constant guess. */

import { store } from "../../state/store.js";
import { el } from "../../ui/dom.js";
import { formatCount, formatLabel, formatNumber } from "../../ui/format.js";
import { formatMetric, METRICS } from "../parts.js";

/** @import {Judgement} from "../../training/schema.d.ts" */

const VERDICTS = {
  better: { tone: "good", words: "Better than guessing." },
  unclear: { tone: "warn", words: "Not clearly better than guessing." },
  no_better: { tone: "warn", words: "No better than guessing." },
};

/** @param {string} id */
export function scoreView(id) {
  const element = el("div", { id, class: "tab-section", hidden: true });
  return {
    element,
    /**
     * @param {Judgement} judgement
     * @param {string} noun what one scored row is called
     */
    draw(judgement, noun) {
      const { tone, words } = VERDICTS[judgement.verdict];
      const { repeats } = judgement;
      const left = `${formatCount(repeats, "more is a copy", "more are copies")} of other rows`;
      element.replaceChildren(
        el(
          "p",
          { class: `notice ${tone}` },
          el("strong", {}, words),
          ` ${sentence(judgement, noun)}`,
        ),
        scale(judgement),
        el(
          "p",
          { class: "hint" },
          "The bar is the 95% interval: where the score on new data probably lies.",
          repeats > 0 && ` ${left}, and would only test its memory.`,
        ),
      );
    },
  };
}

/**
 * @param {Judgement} judgement
 * @param {string} noun
 */
function sentence({ metric, score, low, high, guess, guess_score, rows }, noun) {
  const [own, from, to, guessed] = [score, low, high ?? Infinity, guess_score].map((value) =>
    formatMetric(metric, value),
  );
  const answer =
    metric === "rmse"
      ? `the mean, ${formatNumber(Number(guess))},`
      : formatLabel(guess, store.get().doc.classes);
  return (
    `On ${formatCount(rows, noun)} its ${METRICS[metric]} is ${own} (${from} to ${to}). ` +
    `Always answering ${answer} gives ${guessed}.`
  );
}

/** @param {Judgement} judgement */
function scale({ metric, score, low, high, guess_score }) {
  const marks = [score ?? 0, low ?? 0, high ?? score ?? 0, guess_score ?? 0];
  const [start, end] =
    metric === "rmse"
      ? [0, 1.1 * Math.max(...marks) || 1]
      : [Math.max(0, Math.floor(10 * Math.min(...marks) - 0.5) / 10), 1];
  const [own, from, to, guessed] = marks.map((value) => (value - start) / (end - start));
  const style = `--own: ${own}; --from: ${from}; --to: ${to}; --guessed: ${guessed}`;
  return el(
    "div",
    { class: "score-scale", style, "aria-hidden": "true" },
    el("span", { class: "own" }, `Model ${formatMetric(metric, score)}`),
    el("span", { class: "track" }, el("i", { class: "interval" })),
    el("span", { class: "guessed" }, `Guess ${formatMetric(metric, guess_score)}`),
  );
}
