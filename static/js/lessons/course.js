/** The lessons as the server gives them, and the ways into, through and out of them. */

import { OPENING_EXAMPLE } from "../controls/datasets.js";
import { setView } from "../state/actions.js";
import { awaitDoc, replaceDoc } from "../state/history.js";
import { fitRange } from "../state/points.js";
import { blankDoc, pageSettings } from "../state/state.js";
import { store } from "../state/store.js";
import { taskOf } from "../state/tasks.js";
import { postJson } from "../training/api.js";
import { loadDataset } from "../work/examples.js";

/**
 * @import {Doc, Pair, Points, Settings, View} from "../state/state.js"
 * @typedef {{id: string, title: string}} Title
 * @typedef {Title & {summary: string, steps: Title[]}} Lesson
 * @typedef {{lessons: Lesson[], faults: string[]}} Catalogue
 * @typedef {{line: Pair[] | null, probe: Pair | null}} Held what the reader drags in a figure
 * @typedef {Points & Held & {settings: Settings, answer: number | null, range: Pair[] | null,
 *   equal: boolean}} Scene
 *
 * @typedef {object} Step its text is HTML, made by the server from the lesson's file
 * @property {string} text
 * @property {string} ask
 * @property {string[]} choices
 * @property {"choice" | "number" | "action"} kind
 * @property {(keyof Settings)[]} controls
 * @property {string | null} figure
 * @property {Pair[] | null} cover the box of a figure that takes the plane's place
 * @property {Partial<View>} view
 * @property {Scene} start
 * @property {Scene} right
 */

/** The steps answered since the page was opened, as "lesson/step". @type {Set<string>} */
export const answered = new Set();

/** @type {Map<string, Promise<any>>} */
const fetched = new Map();

/**
 * @param {string} path
 * @param {object} body
 */
function fetchOnce(path, body) {
  const key = path + JSON.stringify(body);
  const answer = fetched.get(key) ?? postJson(path, body);
  fetched.set(key, answer);
  answer.catch(() => fetched.delete(key));
  return answer;
}

/** @returns {Promise<Catalogue>} */
export const fetchCatalogue = () => fetchOnce("api/lessons", {});

/** @type {(lesson: string, step: string) => Promise<Step>} */
export const fetchStep = (lesson, step) => fetchOnce("api/lessons/step", { lesson, step });

/**
 * Finds a step, or a lesson's first, with the one that follows it.
 * @param {string} id
 * @param {string} [stepId]
 */
export async function locate(id, stepId) {
  const { lessons } = await fetchCatalogue();
  const stops = lessons.flatMap((lesson) => lesson.steps.map((title) => ({ lesson, title })));
  const at = stops.findIndex(
    ({ lesson, title }) => lesson.id === id && (!stepId || title.id === stepId),
  );
  if (at < 0) throw new Error("There is no such lesson or step. Choose one under Lessons.");
  return { ...stops[at], next: stops.at(at + 1) };
}

/**
 * @param {Scene} scene
 * @param {Doc["lesson"]} lesson
 * @param {Partial<View>} view
 */
export function showScene({ X, y, test, settings, range, equal }, lesson, view) {
  const points = { X, y, test };
  const { projector, controls } = store.get().doc.view;
  const box = range ? { x: range[0], y: range[1] } : fitRange(points);
  replaceDoc({
    ...blankDoc,
    ...taskOf({ settings }).names,
    points,
    classes: [],
    settings: pageSettings(settings),
    view: { ...blankDoc.view, projector, controls, ...view, range: box, equal },
    lesson,
  });
}

/**
 * Sets the playground up for a step, afresh.
 * @param {string} id
 * @param {string} [stepId]
 */
export const goTo = (id, stepId) =>
  awaitDoc(async (signal) => {
    const { title } = await locate(id, stepId);
    const step = await fetchStep(id, title.id);
    signal.throwIfAborted();
    // Steps ask for points to be dragged, which the other tools do not do.
    store.patch({ ui: { tool: "add" } });
    showScene(step.start, { id, step: title.id }, step.view);
  });

/** Gives back the work from before the lesson. */
export function leave() {
  const { doc, work } = store.get();
  const before = work.beforeLesson;
  if (!before) return void loadDataset(OPENING_EXAMPLE, { settings: blankDoc.settings });
  replaceDoc(before.doc, before);
  if (doc.view.projector !== before.doc.view.projector) setView({ projector: doc.view.projector });
}
