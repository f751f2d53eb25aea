import "./fake-page.js";
import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import * as actions from "../../static/js/state/actions.js";
import { awaitDoc, redo, replaceDoc, undo } from "../../static/js/state/history.js";
import { blankDoc, initialState } from "../../static/js/state/state.js";
import { store } from "../../static/js/state/store.js";

const point = (y) => ({ X: [[y, y]], y: [y], test: [false] });
const example = { ...blankDoc, points: point(1), source: { name: "moons" } };
const step = (name) => ({ ...blankDoc, points: point(-1), lesson: { id: "dual", step: name } });
const zoomed = { x: [0, 1], y: [0, 1] };

beforeEach(() => {
  store.patch(initialState());
  replaceDoc(example);
});

test("an example becomes the user's own when its points change, and not before", () => {
  actions.setSettings({ C: 2 });
  assert.equal(store.get().work.piece, null);
  actions.addPoints(point(1));
  const { piece } = store.get().work;
  assert.ok(piece);
  actions.addPoints(point(-1));
  assert.equal(store.get().work.piece, piece);
});

test("what is drawn after Clear is another piece, and Undo returns to the first", () => {
  actions.addPoints(point(1));
  const first = store.get().work.piece;
  actions.removePoints([0, 1]);
  actions.addPoints(point(1));
  assert.notEqual(store.get().work.piece.id, first.id);
  undo();
  undo();
  assert.equal(store.get().work.piece, first);
});

test("Undo keeps the zoom, unless it brings back other data", () => {
  actions.addPoints(point(1));
  actions.setView({ range: zoomed, hidden: ["margins"] });
  undo();
  assert.equal(store.get().doc.view.range, zoomed);
  replaceDoc({ ...example, view: { ...blankDoc.view, tab: "lift" } });
  undo();
  assert.deepEqual([store.get().doc.view.range, store.get().doc.view.tab], [zoomed, "lift"]);
  redo();
  assert.equal(store.get().doc.view.range, blankDoc.view.range);
});

test("each step of a lesson has its own history, and leaving gives the user's back", () => {
  actions.addPoints(point(1));
  const { doc, history, work } = store.get();
  replaceDoc(step("one"));
  actions.addPoints(point(1));
  replaceDoc(step("two"));
  undo();
  assert.equal(store.get().doc.lesson.step, "two");
  const before = store.get().work.beforeLesson;
  replaceDoc(before.doc, before);
  assert.deepEqual([store.get().doc, store.get().history], [doc, history]);
  assert.equal(store.get().work.piece, work.piece);
});

test("classes keep their order as points come and go, and the chosen pair stays", () => {
  actions.setView({ pair: [1, 5] });
  actions.chooseBrush(5);
  actions.addPoints(point(2));
  actions.removePoints([0]);
  assert.deepEqual(store.get().doc.classes, [-1, 1, 5, 2]);
  assert.deepEqual(store.get().doc.view.pair, [1, 5]);
});

test("of two documents on their way, the one asked for last wins", async () => {
  const bring = (doc, wait) =>
    awaitDoc(async (signal) => {
      await new Promise((resolve) => setTimeout(resolve, wait));
      signal.throwIfAborted();
      replaceDoc(doc);
    });
  await Promise.all([bring(step("slow"), 5), bring(step("quick"), 0)]);
  assert.deepEqual([store.get().doc.lesson.step, store.get().ui.loading], ["quick", false]);
});
