/** The import dialog. The work on the plane is untouched until the user loads the table. */

import { openFile } from "../share/opening.js";
import { boot } from "../state/boot.js";
import { ApiError, postJson } from "../training/api.js";
import { el, openDialog } from "../ui/dom.js";
import { Chooser } from "./chooser.js";
import { corrected, queryOf } from "./corrections.js";
import { loadIntoDocument, resultOf } from "./load.js";
import { answerButtons } from "./reading.js";
import { sources } from "./sources.js";

/**
 * @import {Correct, Corrections} from "./corrections.js"
 * @import {Imported, Table} from "./table.js"
 *
 * @typedef {object} Purpose what a table is being read for
 * @property {string} title
 * @property {boolean} hasTarget
 * @property {(imported: Imported) => void | Promise<void>} accept the dialog shows what it throws
 */

const MEGABYTE = 2 ** 20;
/** @type {Purpose} */
const TRAINING = { title: "Import data", hasTarget: true, accept: loadIntoDocument };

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

  /** @param {File} file */
  openFile(file) {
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
          chooser.show(await postJson(`api/import?${query}`, file, { signal }), correct);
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
        this.attempt("Loading…", "The rows were not loaded.", null, async (signal) => {
          await this.purpose.accept(await resultOf(name, table, choice, signal));
          this.dialog.close();
        }),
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
