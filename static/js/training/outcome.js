/** How a run ended, in words. Every judgement in them is the server's. */

import { taskOf } from "../state/tasks.js";
import { formatCount, formatLabel, formatNumber, formatPair, formatPercent } from "../ui/format.js";

/**
 * @import {Trained} from "../state/run.js"
 * @import {Snapshot} from "./answer.js"
 * @import {Offer, Verdict} from "./verdict.js"
 */

/** The certificate's tests besides KKT, as they read when they fail. */
const FAILURES = {
  balance: "The balance test fails: the pushes up and down on f differ by",
  stationarity: "The stationarity test fails: w differs from what its multipliers give by",
  rounding: "The rounding test fails: arithmetic leaves f uncertain by",
  expansion: "The expansion test fails: the sum over the support vectors may miss f by",
  gap: "The gap test fails: the distance left to the best objective is up to",
  nu: "The ν test fails: the multipliers’ share of their limit differs from ν by",
};

const REASONS = {
  epochs: "It ran out of epochs.",
  deadline: "The time limit was reached.",
  precision: "Rounding error allows no closer answer.",
  features: "No copy of the kernel that SGD can use is close enough and fits in memory.",
};

/** Fewer test points than this can show little either way, and are not worth a remark. */
const FEW_TEST_POINTS = 20;

/** @param {(string | false | null | undefined)[]} sentences */
const joined = (sentences) => sentences.filter(Boolean).join(" ");

/**
 * "12 updates" within SGD's first epoch, then "54 epochs"; "12 steps" for the exact solver.
 * @param {Snapshot} snapshot
 * @param {number} pair
 */
export function progressOf({ machines, step }, pair) {
  const { method, updates } = machines[pair];
  if (!method.endsWith("sgd")) return formatCount(step, "step");
  return step > 0 ? formatCount(step, "epoch") : formatCount(updates, "update");
}

/** @param {Snapshot} snapshot */
export function kktSentence({ machines }) {
  const cases = machines.flatMap((machine) => machine.kkt_cases);
  const all = cases.reduce((sum, { count }) => sum + count, 0);
  const met = cases.reduce((sum, { satisfied }) => sum + satisfied, 0);
  const share =
    met === all ? `All ${formatCount(all)}` : `${formatCount(met)} of ${formatCount(all)}`;
  if (machines.length > 1) return `${share} KKT conditions hold (${machines.length} pairs).`;
  if (met === all && all < 3) return "Every point meets KKT.";
  return `${share} points meet KKT${machines[0].estimated ? ", with α estimated" : ""}.`;
}

/**
 * Names each test that failed. When every point meets KKT the plot shows no fault, so say more.
 * @param {Snapshot} snapshot
 */
function failedTests({ machines }) {
  const failed = machines.flatMap(({ tests }) => tests).filter(({ passed }) => !passed);
  const names = [
    ...new Set(failed.map(({ name }) => ({ kkt: "KKT", nu: "ν" })[String(name)] ?? name)),
  ];
  if (names.includes("KKT")) {
    const list = new Intl.ListFormat("en-GB").format(names);
    return [`It fails the ${list} ${names.length > 1 ? "tests" : "test"}.`];
  }
  return Object.entries(FAILURES).map(([kind, words]) => {
    const test = failed.find(({ name }) => name === kind);
    const [value, limit] = [test?.value ?? Infinity, test?.limit].map((v) => formatNumber(v));
    return test && `${words} ${value}, where ${limit} is allowed.`;
  });
}

/**
 * @param {Snapshot} snapshot
 * @returns {Verdict}
 */
function notSeparable(snapshot) {
  const { overlap } = snapshot;
  const pair = formatPair(snapshot, overlap?.classes ?? null, "and");
  const count = overlap?.remove?.length ?? 0;
  const why =
    (overlap?.twins && `One point is labelled both ${pair}, so no kernel can part them.`) ||
    (overlap?.hulls && `The convex hulls of ${pair} overlap, so no line can pass between them.`) ||
    `This kernel cannot part ${pair}.`;
  const cure = count
    ? `Without the ${count === 1 ? "ringed point" : `${formatCount(count)} ringed points`} there is one.`
    : "The ringed points show the clash.";
  /** @type {Offer[]} */
  const offers = count ? [{ kind: "remove" }, { kind: "soft" }] : [{ kind: "soft" }];
  const headline = "No hard margin exists.";
  return { tone: "bad", headline, detail: `${why} ${cure}`, urgent: true, offers };
}

/**
 * How a converged model fares on the test points, if that is no better than a constant.
 * @param {Snapshot} snapshot
 */
function doubtOf({ judgement, classes }) {
  if (!judgement || judgement.verdict === "better" || judgement.rows < FEW_TEST_POINTS) return null;
  const { guess, score, guess_score, verdict } = judgement;
  const answer = classes ? formatLabel(guess, classes) : formatNumber(Number(guess));
  const scores = classes
    ? `${formatPercent(score)} against ${formatPercent(guess_score)}`
    : `RMSE ${formatNumber(score)} against ${formatNumber(guess_score)}`;
  const rival = `always answering ${answer}`;
  return verdict === "no_better"
    ? { headline: `Converged, but no better than ${rival}.`, detail: `On test points: ${scores}.` }
    : { detail: `On test points it is not clearly better than ${rival}: ${scores}.` };
}

/**
 * @param {Snapshot} snapshot a final model
 * @param {Trained} trained
 * @param {boolean} inLesson a lesson chooses its settings, and makes its own point about them
 * @returns {Verdict}
 */
export function outcomeOf(snapshot, trained, inLesson) {
  if (snapshot.status === "not_separable") return notSeparable(snapshot);
  const { features, warnings, stop_reason } = snapshot;
  const progress = progressOf(snapshot, trained.pair);
  const kkt = kktSentence(snapshot);
  const rough = warnings.find(({ code }) => code === "rough_kernel")?.message;
  const landmarks =
    features?.kind === "landmarks" &&
    `Fourier features were too rough here, so SGD used ${formatCount(features.count, "landmark point")}.`;
  /** @type {Offer[]} */
  const offers = trained.settings.solver === "sgd" && !inLesson ? [{ kind: "exact" }] : [];

  if (snapshot.status === "stopped") {
    const reason = REASONS[stop_reason ?? "deadline"];
    // The server's advice knows better when it has any, such as a wild learning rate.
    const more = stop_reason === "epochs" && warnings.length === 0 && "More may finish it.";
    const detail = joined([kkt, ...failedTests(snapshot), reason, more, rough, landmarks]);
    const headline = `Stopped short after ${progress}.`;
    return { tone: "warn", headline, detail, urgent: true, offers };
  }
  const doubt = inLesson ? null : doubtOf(snapshot);
  const unbounded =
    snapshot.machines.some(({ bounded }) => bounded === false) &&
    "This kernel may not be positive semi-definite on these points, so the gap bounds nothing.";
  const detail = joined([rough, doubt?.detail, unbounded, `It took ${progress}.`, kkt, landmarks]);
  if (rough) {
    const headline = "Converged, but on a rough copy of the kernel.";
    return { tone: "warn", headline, detail, urgent: true, offers };
  }
  if (doubt?.headline) return { tone: "warn", headline: doubt.headline, detail };
  if (unbounded)
    return { tone: "warn", headline: "Converged, but a better model may exist.", detail };
  const { shape } = taskOf(trained);
  const best = `With these settings, nothing is left to improve. ${detail}`;
  return { tone: "good", headline: `Converged on the best ${shape}.`, detail: best };
}
