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
import { answerAt, homeworkAt, keepAnswer, recallAnswers, setHomework } from "./progress.js";
import { loadTypesetter } from "./prose.js";

/**
 * @import {Doc, Pair, Points, Settings, View} from "../state/state.js"
 * @typedef {{id: string, title: string}} Title
 * @typedef {Title & {summary: string, steps: (Title & {varies: boolean})[]}} Lesson
 * @typedef {{lessons: Lesson[], faults: string[]}} Catalogue
 * @typedef {{line: Pair[] | null, probe: Pair | null}} Held what the reader drags in a figure
 * @typedef {Points & Held & {settings: Settings, answer: number | null, range: Pair[] | null,
 *   equal: boolean, columns: string[]}} Scene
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
 * @property {string[] | null} report the parts of the report that it uses; null for all
 * @property {Scene} start
 * @property {Scene} right
 */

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

/** Names a step to the server. @type {(lesson: string, step: string) => object} */
export function stepRequest(lesson, step) {
  const set = homeworkAt(`${lesson}/${step}`);
  return { lesson, step, homework: set && { title: set.title, student: set.student } };
}

/** @type {(lesson: string, step: string) => Promise<Step>} */
export async function fetchStep(lesson, step) {
  const fetching = fetchOnce("api/lessons/step", stepRequest(lesson, step));
  await loadTypesetter();
  return fetching;
}

/** Every step of every lesson, in order. @param {Catalogue} catalogue */
export const stopsOf = ({ lessons }) =>
  lessons.flatMap((lesson) =>
    lesson.steps.map((title) => ({ lesson, title, place: `${lesson.id}/${title.id}` })),
  );

/**
 * Finds a step, or a lesson's first. Its `route` is the steps of its lesson, or of the homework.
 * @param {string} id
 * @param {string} [stepId]
 */
export async function locate(id, stepId) {
  const all = stopsOf(await fetchCatalogue());
  const stop = all.find(
    ({ lesson, title }) => lesson.id === id && (!stepId || title.id === stepId),
  );
  if (!stop) throw new Error("There is no such lesson or step. Choose one under Lessons.");
  const homework = homeworkAt(stop.place);
  const route = homework
    ? homework.places.flatMap((place) => all.filter((each) => each.place === place))
    : all.filter(({ lesson }) => lesson === stop.lesson);
  await recallAnswers(
    route.map(({ place }) => place),
    homework,
  );
  const onward = homework ? route : all;
  const before = route[route.indexOf(stop) - 1];
  return { ...stop, homework, route, before, next: onward.at(onward.indexOf(stop) + 1) };
}

/**
 * Where the reader left a step: its scene, and their answer if they gave one.
 * @param {string} place
 * @param {Step} step
 */
export function resumed(place, step) {
  const kept = answerAt(place);
  if (!kept || kept.restarted) return { scene: step.start, kept: null };
  const cameTrue = kept.passed && step.kind === "choice";
  return { scene: cameTrue ? step.right : { ...step.start, ...kept.work }, kept };
}

/**
 * @param {Scene} scene
 * @param {Doc["lesson"]} lesson
 * @param {Partial<View>} view
 */
export function showScene({ X, y, test, settings, range, equal, columns }, lesson, view) {
  const points = { X, y, test };
  const { projector, controls } = store.get().doc.view;
  const box = range ? { x: range[0], y: range[1] } : fitRange(points);
  replaceDoc({
    ...blankDoc,
    ...taskOf({ settings }).names,
    ...(columns.length > 0 && { columns: columns.slice(0, -1), target: columns.at(-1) }),
    points,
    classes: [],
    settings: pageSettings(settings),
    view: { ...blankDoc.view, projector, controls, ...view, range: box, equal },
    lesson,
  });
}

/**
 * Sets the playground up for a step, as the reader left it.
 * @param {string} id
 * @param {string} [stepId]
 */
export const enter = (id, stepId) =>
  awaitDoc(async (signal) => {
    const { title, place } = await locate(id, stepId);
    const step = await fetchStep(id, title.id);
    signal.throwIfAborted();
    // Steps ask for points to be dragged, which the other tools do not do.
    store.patch({ ui: { tool: "add" } });
    showScene(resumed(place, step).scene, { id, step: title.id }, step.view);
  });

/** The same, outside any homework. @type {typeof enter} */
export function goTo(id, stepId) {
  setHomework(null);
  return enter(id, stepId);
}

/** @type {(id: string, stepId: string) => Promise<void>} */
export function restart(id, stepId) {
  const kept = answerAt(`${id}/${stepId}`);
  if (kept) keepAnswer(`${id}/${stepId}`, { ...kept, restarted: true });
  return enter(id, stepId);
}

/**
 * Opens the first step that is still to do.
 * @param {import("./progress.js").Homework} homework
 */
export async function startHomework(homework) {
  const { places } = homework;
  setHomework(homework);
  await recallAnswers(places, homework);
  const [id, step] = (places.find((place) => !answerAt(place)?.passed) ?? places[0]).split("/");
  await enter(id, step);
}

/** Gives back the work from before the lesson. */
export function leave() {
  const { doc, work } = store.get();
  const before = work.beforeLesson;
  if (!before) return void loadDataset(OPENING_EXAMPLE, { settings: blankDoc.settings });
  replaceDoc(before.doc, before);
  if (doc.view.projector !== before.doc.view.projector) setView({ projector: doc.view.projector });
}
