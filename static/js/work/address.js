/** The fragments that name a document: `#state=` holds one, and `#lesson=` names a step. */

import { goTo } from "../lessons/course.js";
import { holdsDocument, toFragment } from "../share/link.js";
import { openLink } from "../share/opening.js";
import { asSeen } from "../share/sight.js";
import { sameStep } from "../state/history.js";
import { store } from "../state/store.js";
import { toastError } from "../ui/toast.js";

/** @import {State} from "../state/state.js" */

const LESSON = /^#lesson=([\w-]*)(?:\/([\w-]+))?/;

/** @param {NonNullable<State["doc"]["lesson"]>} lesson */
export const stepFragment = ({ id, step }) => `#lesson=${id}/${step}`;

/**
 * Work too large for a link leaves the address bare, so that it never holds an older state.
 * @param {State} state
 */
export async function fragmentFor(state) {
  const { lesson } = state.doc;
  return lesson ? stepFragment(lesson) : ((await toFragment(asSeen(state))) ?? "");
}

/**
 * Opens what a fragment names, if anything. A failure is shown and leaves the work as it was.
 * @param {string} fragment
 */
export async function openFragment(fragment) {
  if (holdsDocument(fragment)) return openLink(fragment);
  const [, id, step] = LESSON.exec(fragment) ?? [];
  if (id === undefined || sameStep(store.get().doc.lesson, { id, step })) return;
  await goTo(id, step).catch(toastError);
}
