/** The list of the user's own work, in the Share dialog. */

import { saveText } from "../share/file.js";
import { memoryOf } from "../state/history.js";
import { store } from "../state/store.js";
import { el, svg } from "../ui/dom.js";
import { formatCount } from "../ui/format.js";
import { CLASS_COLOURS } from "../ui/plotting.js";
import { entryFor, keep, stopPointing } from "./keeper.js";
import { allEntries, discard, isRefused, put } from "./shelf.js";

/** @import {Entry} from "./entry.js" */

const clock = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** @param {Entry} entry */
function thumbnail({ sketch }) {
  const r = sketch.length > 30 ? 3 : 6;
  const dots = sketch.map(([cx, cy, colour]) =>
    svg("circle", { cx, cy, r, fill: `var(--class-${colour % CLASS_COLOURS})` }),
  );
  return svg("svg", { viewBox: "0 0 100 100", "aria-hidden": true }, dots);
}

/**
 * @param {Entry} entry
 * @param {(entry: Entry) => void} open
 */
function row(entry, open) {
  const item = el("li");
  /** @type {(label: string, onclick: () => void, look?: string) => HTMLElement} */
  const button = (label, onclick, look = "quiet") =>
    el("button", { class: `button ${look}`, onclick }, label);
  /** @param {boolean} discarded */
  const show = (discarded) => {
    const facts = `${formatCount(entry.size, "point")} · ${clock.format(entry.time)}`;
    const buttons = discarded
      ? [button("Undo", () => change(put, false), "")]
      : [
          button("Bring back", () => open(entry), ""),
          button("Save", () => saveText(entry.text)),
          button("Discard", () => change(discard, true)),
        ];
    item.classList.toggle("discarded", discarded);
    item.replaceChildren(
      thumbnail(entry),
      el(
        "div",
        { class: "summary" },
        el("strong", {}, entry.name),
        el("span", { class: "hint" }, discarded ? "Discarded" : facts),
        isRefused(entry) && el("span", { class: "unstored" }, "No room: kept in this tab only"),
      ),
      el("div", { class: "row" }, buttons),
    );
  };
  /** @type {(act: (entry: Entry) => Promise<unknown>, discarded: boolean) => Promise<void>} */
  const change = async (act, discarded) => {
    await act(entry);
    show(discarded);
    item.querySelector("button")?.focus();
  };
  show(false);
  return item;
}

/**
 * All but the work on show, newest first, or null if there is none.
 * @param {(entry: Entry) => void} open
 */
export async function earlierWork(open) {
  const state = store.get();
  stopPointing();
  await keep(memoryOf(state));
  const shown = entryFor(state.work.piece)?.key;
  const entries = (await allEntries()).filter(({ key }) => key !== shown);
  if (entries.length === 0) return null;
  /** @param {boolean} inLesson */
  const rows = (inLesson) =>
    entries.filter((entry) => entry.inLesson === inLesson).map((entry) => row(entry, open));
  const [own, fromLessons] = [rows(false), rows(true)];
  return el(
    "section",
    { class: "earlier" },
    el("h3", {}, "Earlier work"),
    el("p", { class: "hint" }, "What you drew, edited or imported stays in this browser."),
    el("ul", {}, own),
    fromLessons.length > 0 &&
      el(
        "details",
        {},
        el("summary", {}, `From lessons (${fromLessons.length})`),
        el("ul", {}, fromLessons),
      ),
  );
}
