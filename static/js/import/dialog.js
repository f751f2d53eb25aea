/** The import dialog. The work on the plane is untouched until the user loads the table. */

import { openFile } from "../share/opening.js";
import { boot } from "../state/boot.js";
import { store } from "../state/store.js";
import { awaitsPrediction } from "../table/matching.js";
import { showPredictions } from "../table/predictions.js";
import { ApiError, postJson } from "../training/api.js";
import { el, openDialog } from "../ui/dom.js";
import { Chooser } from "./chooser.js";
import { corrected, queryOf } from "./corrections.js";
import { loadIntoDocument, resultOf } from "./load.js";
import { answerButtons } from "./reading.js";
import { sources } from "./sources.js";
import { isNamed } from "./table.js";

/**
 * @import {Correct, Corrections} from "./corrections.js"
 * @import {Imported, Table} from "./table.js"
 *
 * @typedef {object} Purpose what a table is being read for
 * @property {string} title
 * @property {boolean} hasTarget
 * @property {(imported: Imported, signal: AbortSignal) => void | Promise<void>} accept the dialog
 *   shows what it throws
 */

const MEGABYTE = 2 ** 20;
/** @type {Purpose} */
const TRAINING = { title: "Import data", hasTarget: true, accept: loadIntoDocument };
/** @type {Purpose} */
export const PREDICTING = { title: "Predict new rows", hasTarget: false, accept: showPredictions };

/** @type {ImportDialog | null} */
let current = null;

/**
 * Opens the dialog unless it is open, and reads the file if one is given.
 * @param {File} [file]
 * @param {Purpose} [purpose]
 */
export function openImport(file, purpose = TRAINING) {
  if (!current?.dialog.open) current = new ImportDialog(purpose);
  if (file) current.openFile(file);
}

/**
 * @param {string} target
 * @param {() => void} onclick
 */
const offerToReplace = (target, onclick) =>
  el(
    "div",
    { class: "notice row import-offer" },
    el(
      "p",
      {},
      `These look like rows of your table with no “${target}”, so the model can predict it.`,
    ),
    el("button", { class: "button", onclick }, "Import as new data instead"),
  );

class ImportDialog {
  /** @param {Purpose} purpose */
  constructor(purpose) {
    this.purpose = purpose;
    this.request = new AbortController();
    this.message = el("div", { class: "import-message", role: "alert" });
    this.progress = el("span", { class: "import-progress hint", "aria-live": "polite" });
    this.body = el("div", { class: "import-body" });
    // Built once, so that typed cells are still there after an error or "Back".
    this.sources = sources(
      (file) => this.openFile(file),
      purpose.hasTarget ? ({ name, title }) => this.openBundled(name, title) : null,
    );
    this.dialog = openDialog(purpose.title, this.message, this.body);
    this.dialog.querySelector("h2")?.after(this.progress);
    this.dialog.classList.add("import-dialog");
    this.dialog.addEventListener("close", () => this.request.abort());
    this.showSources();
  }

  showSources() {
    this.request.abort();
    this.progress.replaceChildren();
    this.message.replaceChildren();
    this.showStep(this.sources);
  }

  /** @param {HTMLElement} step */
  showStep(step) {
    if (step.isConnected) return;
    this.body.replaceChildren(step);
    /** @type {HTMLElement | null} */ (step.querySelector(".primary:enabled, select"))?.focus();
  }

  /**
   * @param {File} file
   * @param {boolean} [replacing] the user wants it as new data, though it could be predicted
   */
  openFile(file, replacing = false) {
    if (file.name.toLowerCase().endsWith(".json")) {
      this.dialog.close();
      openFile(file);
      return;
    }
    const chooser = this.chooserFor(file.name);
    /** @param {Corrections} corrections */
    const read = (corrections) => {
      // Until it is refused, a correction that is still on its way counts for the next one.
      let latest = corrections;
      /** @type {Correct} */
      const correct = (change) => {
        latest = corrected(latest, change);
        read(latest).then((isRead) => {
          if (isRead === false) latest = corrections;
        });
      };
      return this.attempt(
        `Reading ${file.name}…`,
        `${file.name} was not read.`,
        correct,
        async (signal) => {
          const limit = boot.limits.body_bytes;
          if (file.size > limit) throw new Error(`It is over the limit of ${limit / MEGABYTE} MB.`);
          const query = queryOf(corrections, this.purpose.hasTarget);
          /** @type {Table} */
          const table = await postJson(`api/import?${query}`, file, { signal });
          const { doc } = store.get();
          const unlabelled =
            this.purpose.hasTarget &&
            !replacing &&
            awaitsPrediction({ columns: table.columns, named: isNamed(table) }, doc);
          chooser.offer = unlabelled && offerToReplace(doc.target, () => this.openFile(file, true));
          chooser.show(
            unlabelled ? { ...table, guess: { ...table.guess, target: null } } : table,
            correct,
          );
          this.showStep(chooser.element);
        },
      );
    };
    this.showStep(this.sources);
    read({});
  }

  /**
   * @param {string} name
   * @param {string} title
   */
  openBundled(name, title) {
    this.attempt(`Reading ${title}…`, `${title} was not read.`, null, async (signal) => {
      const chooser = this.chooserFor(title);
      chooser.show(await postJson("api/bundled", { name }, { signal }), () => {});
      this.showStep(chooser.element);
    });
  }

  /** @param {string} name */
  chooserFor(name) {
    return new Chooser(name, {
      onBack: () => this.showSources(),
      onLoad: (table, choice) =>
        this.attempt(
          choice ? "Loading…" : "Predicting…",
          `The rows were not ${choice ? "loaded" : "predicted"}.`,
          null,
          async (signal) => {
            const { accept } = choice || !this.purpose.hasTarget ? this.purpose : PREDICTING;
            await accept(await resultOf(name, table, choice, signal), signal);
            this.dialog.close();
          },
        ),
    });
  }

  /**
   * Runs a request in place of any earlier one, and says how it is going.
   * @param {string} progress
   * @param {string} failure
   * @param {Correct | null} correct takes the answer, if the refusal is a question
   * @param {(signal: AbortSignal) => Promise<void>} work
   * @returns {Promise<boolean | null>} whether it worked, or null if another took its place
   */
  async attempt(progress, failure, correct, work) {
    this.request.abort();
    this.request = new AbortController();
    const { signal } = this.request;
    this.progress.textContent = progress;
    try {
      await work(signal);
      this.message.replaceChildren();
      return true;
    } catch (error) {
      if (signal.aborted) return null;
      const field = error instanceof ApiError ? error.field : null;
      const answers = correct ? answerButtons(field, correct) : [];
      const cause = error instanceof Error ? error.message : `${error}`;
      this.message.replaceChildren(
        el(
          "div",
          { class: `notice stack ${answers.length ? "warn" : "bad"}` },
          el("p", {}, el("strong", {}, failure), ` ${cause}`),
          answers.length > 0 && el("div", { class: "row" }, answers),
        ),
      );
      return false;
    } finally {
      if (!signal.aborted) this.progress.replaceChildren();
    }
  }
}
