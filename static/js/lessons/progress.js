/** What the reader has answered, kept in this browser. Each student's homework is kept apart. */

import { createStore, get, getMany, set } from "../../vendor/idb-keyval/index.js";
import { lastingStorage, tabStorage } from "../share/storage.js";
import { embedded } from "../state/boot.js";
import { toast } from "../ui/toast.js";

/**
 * @import {Points, Settings} from "../state/state.js"
 * @import {Held} from "./course.js"
 *
 * @typedef {{title: string, places: string[]}} Assignment each place is "lesson/step"
 * @typedef {Assignment & {student: string}} Homework
 * @typedef {Points & Held & {settings: Settings, answer: number | null}} Work what was judged
 *
 * @typedef {object} Answer the last right one, or failing that the last
 * @property {Work} work
 * @property {boolean} passed
 * @property {string} live HTML: the numbers that were on show
 * @property {number} time
 * @property {boolean} [restarted] it still counts, but the step opens afresh
 */

const shelf = createStore("svm-playground-lessons", "answers");
/** @type {Map<string, any>} also what the browser has refused to store */
const kept = new Map();

/** The homework that this tab is doing. @type {Homework | null} */
let homework = embedded ? null : JSON.parse(tabStorage.recall("homework") ?? "null");

/** @param {Homework | null} next */
export function setHomework(next) {
  homework = next;
  if (embedded) return;
  tabStorage.remember("homework", JSON.stringify(next));
  if (next) lastingStorage.remember("homework", JSON.stringify(next));
}

/** @returns {Homework | null} the one last worked on, in any tab */
export const lastHomework = () =>
  homework ?? JSON.parse(lastingStorage.recall("homework") ?? "null");

/** @param {string} place */
export const homeworkAt = (place) => (homework?.places.includes(place) ? homework : null);

/** @type {(place: string, set: Homework | null) => string} */
function keyOf(place, set) {
  const student = set?.student.normalize("NFKC").toLowerCase().split(/\s+/).join(" ");
  return JSON.stringify(set ? [place, set.title, student] : [place]);
}

/**
 * Reads these steps' answers again, since another tab may have given some.
 * @param {string[]} places
 * @param {Homework | null} set
 */
export async function recallAnswers(places, set) {
  const keys = places.map((place) => keyOf(place, set));
  const stored = embedded ? [] : await getMany(keys, shelf).catch(() => []);
  for (const [index, answer] of stored.entries()) {
    if (answer?.time > (kept.get(keys[index])?.time ?? 0)) kept.set(keys[index], answer);
  }
}

/** @type {(place: string, set?: Homework | null) => Answer | undefined} */
export const answerAt = (place, set = homeworkAt(place)) => kept.get(keyOf(place, set));

/** @type {(key: string, value: object) => void} */
function keep(key, value) {
  kept.set(key, value);
  if (embedded) return;
  set(key, value, shelf).catch(() => {
    const warning = "This browser cannot keep your answers. Hand in before you close the page.";
    if (homework) toast(warning, { error: true });
  });
}

/** @type {(place: string, answer: Omit<Answer, "time">) => void} */
export const keepAnswer = (place, answer) =>
  keep(keyOf(place, homeworkAt(place)), { ...answer, time: Date.now() });

/** @type {(place: string, picture: object) => void} */
export const keepPicture = (place, picture) =>
  keep(`picture ${keyOf(place, homeworkAt(place))}`, picture);

/** @type {(place: string, set: Homework) => Promise<any>} */
export async function pictureAt(place, set) {
  const key = `picture ${keyOf(place, set)}`;
  return kept.get(key) ?? get(key, shelf).catch(() => undefined);
}
