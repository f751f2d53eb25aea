import assert from "node:assert/strict";
import test from "node:test";
import { isTrainedOn } from "../../static/js/state/run.js";
import { alarmsOf } from "../../static/js/training/alarms.js";
import { serves } from "../../static/js/training/follow.js";
import { machineOf, pairsOf } from "../../static/js/training/pairs.js";
import { holdFor } from "../../static/js/training/playhead.js";
import { CLASSES, FRAMES, World } from "./world.js";

const ZOOMED = { x: [0, 0.25], y: [0, 0.25] };
const solved = () => new World().rest();
/** A run stopped at its fourth frame, while playback was still at the first. */
const stopped = () => solved().send("train").reply().reply().reply().reply().send("stop");

test("a slow run does not leave the old verdict or advice standing", () => {
  const world = solved();
  assert.deepEqual(world.warnings, ["C is 1"]);
  world.edit(2).ring("late");
  assert.equal(world.verdict.headline, "Training…");
  assert.deepEqual(world.warnings, []);
  assert.match(world.reply().verdict.headline, /^Stopped short/);
});

test("a stopped run names where the solver was, wherever the scrubber is", () => {
  const world = stopped();
  assert.equal(world.shown.updates, 30);
  assert.equal(world.verdict.headline, "You stopped it after 6 epochs.");
  world.send("seeked", { index: 2 });
  assert.equal(world.verdict.headline, "You stopped it after 6 epochs.");
  assert.match(world.verdict.detail, /^This is after 1 epoch\./);
});

test("looking at a stopped run does not restart it", () => {
  for (const change of [{}, { grid: ZOOMED }, { pair: ["b", "c"] }, { live: false }]) {
    const world = stopped().look(change);
    assert.equal(world.machine.request, null);
    assert.equal(world.rest().run.phase, "interrupted");
  }
});

test("one pair's field is never shown as another's, and comes back with its pair", () => {
  const world = stopped().look({ pair: ["b", "c"] });
  assert.deepEqual([world.run.trained.pair, world.shown.field], [2, null]);
  assert.equal(world.look({ pair: ["a", "b"] }).shown.field.pair, 0);
});

test("Play goes on from where a run was stopped", () => {
  const world = stopped().send("togglePlay").reply().reply();
  assert.equal(world.shown.updates, 30);
  assert.match(world.rest().verdict.headline, /^Converged/);
  const updates = world.run.frames.map((frame) => frame.updates);
  assert.deepEqual(updates, FRAMES);
});

test("with Live off the old model follows the pair and the zoom, and no new one is trained", () => {
  const world = solved().look({ live: false }).edit(2);
  world.look({ pair: ["a", "c"], grid: ZOOMED }).rest();
  assert.equal(world.run.phase, "stale");
  assert.deepEqual([world.shown.settings.C, world.shown.field], [1, { pair: 1, grid: ZOOMED }]);
  assert.equal(world.undo().run.phase, "done");
});

test("with Live off, other data is solved and never shown under the old model", () => {
  const world = solved().look({ live: false }).edit(2).look({ arrival: 2 });
  assert.equal(world.shown, null);
  assert.equal(world.rest().shown.settings.C, 2);
});

test("in a drag the request that is out may finish, unless it is overdue", () => {
  const world = solved().look({ gesturing: true }).edit(3);
  const { request } = world.machine;
  assert.equal(world.edit(5).machine.request, request);
  assert.equal(world.ring("overdue").machine.request.job.trained.settings.C, 5);
});

test("a refusal stands until its cause changes, and a lost server is tried again", () => {
  const refused = solved().edit(2).fail("refused").rest();
  assert.deepEqual([refused.run.phase, refused.shown], ["failed", null]);
  assert.equal(refused.undo().run.error, null);
  assert.equal(solved().edit(3).fail("unreachable").rest().run.phase, "done");
});

test("stepping visits every update in turn, then the answer", () => {
  const world = solved();
  for (let updates = 0; updates <= 45; updates += 1) {
    const { shown } = world.send("stepped", { direction: 1 }).rest();
    assert.deepEqual([shown.updates, shown.status], [updates, "running"]);
  }
  assert.equal(world.send("stepped", { direction: 1 }).shown, world.run.answer);
  world.send("stepped", { direction: -1 }).send("stepped", { direction: -1 });
  assert.equal(world.rest().shown.updates, 43);
});

test("a frame that changes more is held longer, and a long run still takes about ten seconds", () => {
  const frames = Array.from({ length: 60 }, (_, index) => ({ change: index % 2 ? 0.4 : 0.1 }));
  const holds = frames.map((_, index) => holdFor(frames, index));
  assert.ok(holds[31] > 1.5 * holds[30]);
  assert.ok(holds.reduce((sum, hold) => sum + hold) < 11_000);
});

function seeded(seed) {
  let value = seed;
  return (choices) => {
    value = (Math.imul(value, 1664525) + 1013904223) >>> 0;
    return choices[Math.floor((value / 2 ** 32) * choices.length)];
  };
}

function actions(world, pick) {
  const out = () => world.machine.stepRequest ?? world.machine.request;
  const reply = () => out() && world.reply();
  return [
    () => world.edit(pick([1, 2, 3, 4])),
    () => world.undo(),
    () => world.look({ grid: pick([ZOOMED, { x: [0, 1], y: [0, 1] }]) }),
    () => world.look({ pair: pick([null, ...pairsOf(CLASSES)]) }),
    () => world.look({ live: pick([true, false]) }),
    () => world.look({ gesturing: pick([true, false, false]) }),
    () => world.send(pick(["train", "stop", "togglePlay"])),
    () => world.send("seeked", { index: pick([0, 1, 3, 9]) }),
    () => world.send("stepped", { direction: pick([1, -1]) }),
    () => world.ring(pick(Object.keys(alarmsOf(world.machine)))),
    () => out() && world.send("busy", { request: out() }),
    () => out() && world.fail(pick(["refused", "cut"]), out()),
    () => world.reply(pick([...world.sent.keys()])),
    reply,
    reply,
    reply,
  ];
}

function check(world) {
  const { run, shown, doc, verdict, view } = world;
  for (const snapshot of [run.answer, run.between, ...run.frames].filter(Boolean)) {
    assert.equal(snapshot.settings, run.trained.settings, "a frame of another model");
    assert.equal(snapshot.field?.pair ?? run.trained.pair, run.trained.pair, "another's field");
  }
  if (!run.trained) return;
  assert.ok(shown, "a model with nothing on show");
  assert.equal(run.trained.pair, machineOf(CLASSES, view.pair) ?? 0, "the picker's pair");
  const current = isTrainedOn(run.trained, doc);
  const passing = run.phase === "working" && "late" in alarmsOf(world.machine);
  if (!/^(Converged|Stopped short|You stopped|Still|Before)/.test(verdict.headline)) return;
  assert.ok(current || passing, `“${verdict.headline}” of an outdated model`);
  assert.equal(verdict.headline.startsWith("Converged"), shown.status === "converged");
  if (verdict.headline.startsWith("You stopped")) assert.ok(world.machine.stopped, "not stopped");
}

test("no sequence of actions gives a verdict, a frame or a field of another model", () => {
  for (let seed = 1; seed <= 1000; seed += 1) {
    const [world, pick] = [new World(), seeded(seed)];
    const moves = actions(world, pick);
    try {
      for (let move = 0; move < 60; move += 1) {
        pick(moves)();
        check(world);
      }
      check(world.look({ gesturing: false }).rest());
      const { stopped, failure, drawn, wish } = world.machine;
      assert.ok(!world.run.waiting && !world.run.playing, "never settles");
      if (!world.view.live || stopped || failure) continue;
      assert.equal(world.run.phase, "done");
      assert.ok(serves(drawn, { trained: world.run.trained, grid: wish.grid }), "an old grid");
    } catch (error) {
      assert.fail(`Seed ${seed}: ${error.stack}`);
    }
  }
});
