/** The one file that a student hands in: a page to read or print, with the answers inside it. */

import { download, el, openDialog } from "../ui/dom.js";
import { Plotly } from "../ui/plotting.js";
import { toastError } from "../ui/toast.js";
import { fetchStep, locate } from "./course.js";
import { answerAt, pictureAt, recallAnswers } from "./progress.js";
import { isBowl, typeset } from "./prose.js";

/**
 * @import {Step} from "./course.js"
 * @import {Answer, Homework} from "./progress.js"
 */

const STYLE = `
body { max-width: 44em; margin: 2em auto; padding: 0 1em; font: 15px/1.5 system-ui, sans-serif }
section { margin-top: 2em; border-top: 1px solid #bbb; break-inside: avoid }
img { max-width: 100%; max-height: 22em }
td, th { padding: 0 0.6em }
math[display=block] { margin: 0.5em 0 }
.tml-left { text-align: left } .tml-right { text-align: right; text-align: -webkit-right }
.answer { font-weight: 600 } .answer div, .answer p { display: inline }`;

/** @param {string} html the server's */
const fromServer = (html) => Object.assign(el("div"), { innerHTML: html });

/** @type {(step: Step, answer: Answer | undefined) => (Node | string)[]} */
function inWords(step, answer) {
  if (!answer) return ["Not answered."];
  const { work, passed } = answer;
  const settings = step.controls.map((name) => `${name} = ${work.settings[name]}`).join(", ");
  const given = {
    choice: () => fromServer(step.choices[Number(work.answer) - 1] ?? ""),
    number: () => String(work.answer),
    action: () => settings || "as in the figure",
  }[step.kind]();
  return ["Answer: ", given, passed ? " (right)" : " (not right yet)"];
}

/** @type {(place: string, index: number, homework: Homework) => Promise<HTMLElement>} */
async function sectionFor(place, index, homework) {
  const [id, stepId] = place.split("/");
  const [{ lesson, title }, step] = [await locate(id, stepId), await fetchStep(id, stepId)];
  const answer = answerAt(place, homework);
  const picture = answer && (await pictureAt(place, homework));
  const { width, height } = picture?.layout ?? {};
  const src = picture && (await Plotly.toImage(picture, { format: "svg", width, height }));
  const section = el(
    "section",
    {},
    el("h2", {}, `${index + 1}. ${lesson.title}: ${title.title}`),
    [step.text, answer?.live ?? "", step.ask].map(fromServer),
    el("div", { class: "answer" }, inWords(step, answer)),
    src && el("img", { src, alt: "The plot as it was when the step was answered" }),
  );
  typeset(section, isBowl(step.figure));
  return section;
}

/** @param {Homework} homework */
async function save(homework) {
  const { title, student, places } = homework;
  const sections = [];
  for (const [index, place] of places.entries()) {
    sections.push(await sectionFor(place, index, homework));
  }
  const answers = Object.fromEntries(
    places.map((place) => [place, answerAt(place, homework)?.work]),
  );
  // With no "<" in it, no name can end the element that holds it.
  const data = JSON.stringify({ version: 1, title, student, answers }).replaceAll("<", "\\u003c");
  const head = [el("meta", { charset: "utf-8" }), el("title", {}, `${title}: ${student}`)];
  const page = el(
    "html",
    { lang: "en-GB" },
    el("head", {}, head, el("style", {}, STYLE)),
    el(
      "body",
      {},
      el("h1", {}, title),
      el("p", {}, `${student}, ${new Date().toLocaleString()}. Marking judges each answer again.`),
      sections,
      el("script", { type: "application/json", id: "hand-in" }, data),
    ),
  );
  const name = `hand-in ${title} ${student}`.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 80);
  download(`${name}.html`, new Blob(["<!doctype html>\n", page.outerHTML], { type: "text/html" }));
}

/** @param {Homework} homework */
export async function openHandIn(homework) {
  const { places, student } = homework;
  await recallAnswers(places, homework);
  const open = [...places.keys()].filter((index) => !answerAt(places[index], homework)?.passed);
  const onclick = async () => {
    button.disabled = true;
    await save(homework).then(() => dialog.close(), toastError);
    button.disabled = false;
  };
  const button = el("button", { class: "button primary", onclick }, "Save the file");
  const left = open.length > 0 && `Still open: ${open.map((index) => index + 1).join(", ")}.`;
  const dialog = openDialog(
    "Hand in",
    el(
      "p",
      { translate: "no" },
      `${student}: ${places.length - open.length} of ${places.length} right. `,
      left,
    ),
    el("p", {}, "Save one file, and send it to your lecturer. Any browser can show and print it."),
    el("div", { class: "dialog-actions" }, button),
  );
}
