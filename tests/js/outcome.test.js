import assert from "node:assert/strict";
import test from "node:test";
import { outcomeOf } from "../../static/js/training/outcome.js";
import { snapshotFor } from "./world.js";

const trained = { settings: { task: "classification", solver: "sgd", C: 1 }, pair: 0 };
const converged = { ...snapshotFor({ trained }, 45, true), classes: [-1, 1], warnings: [] };

function stoppedBy(failures, stop_reason = "epochs") {
  const tests = ["kkt", "balance", "stationarity", "expansion", "gap"].map((name) => {
    return { name, value: 0.5, limit: 0.001, passed: !failures.includes(name) };
  });
  const machines = [{ ...converged.machines[0], tests }];
  return outcomeOf({ ...converged, status: "stopped", stop_reason, machines }, trained, false);
}

test("a stopped run names the tests that failed, and no other", () => {
  const { detail } = stoppedBy(["stationarity"]);
  assert.match(detail, /The stationarity test fails: .* 0\.500, where 0\.00100 is allowed\./);
  assert.doesNotMatch(detail, /gap|balance/);
  // A slow learning rate fails this one too, so its words must not guess at a cause.
  assert.match(stoppedBy(["expansion"]).detail, /The expansion test fails: .* miss f by 0\.500/);
  assert.match(stoppedBy(["kkt", "gap"]).detail, /It fails the KKT and gap tests\./);
});

test("when no features fit in memory, the exact solver is offered", () => {
  const { tone, detail, offers } = stoppedBy([], "features");
  assert.deepEqual([tone, offers], ["warn", [{ kind: "exact" }]]);
  assert.match(detail, /fits in memory/);
});

test("a converged model that does not beat a constant says so, except in a lesson", () => {
  const judged = (verdict, inLesson = false) => {
    const judgement = { verdict, rows: 40, guess: -1, score: 0.925, guess_score: 0.9 };
    return outcomeOf({ ...converged, judgement }, trained, inLesson);
  };
  assert.equal(judged("no_better").headline, "Converged, but no better than always answering −1.");
  assert.match(judged("unclear").detail, /not clearly better .* 92\.5% against 90\.0%/);
  assert.doesNotMatch(judged("better").detail, /always answering/);
  assert.equal(judged("no_better", true).tone, "good");
});
