/** The import dialog. The work on the plane is untouched until "Load points". */

import { openFile } from "../share/opening.js";
import { boot } from "../state/boot.js";
import { ApiError, postJson } from "../training/api.js";
import { el, openDialog } from "../ui/dom.js";
import { formatCount } from "../ui/format.js";
import { chooser } from "./chooser.js";
import { redraw } from "./fields.js";
import { loadSelection } from "./load.js";
import { answerButtons, readingPickers } from "./reading.js";
import { sources } from "./sources.js";

/**
 * @import {ReadOptions, Table} from "./table.js"
 * @typedef {(changes: ReadOptions) => void} Reread
 */

const MEGABYTE = 2 ** 20;

/** @type {ImportDialog | null} */
let current = null;

/**
 * Opens the dialog unless it is open, and reads the file if one is given.
 * @param {File} [file]
 */
export function openImport(file) {
  if (!current?.dialog.open) current = new ImportDialog();
  if (file) current.readFile(file, {});
}

class ImportDialog {
  constructor() {
    this.request = new AbortController();
    this.message = el("div", { class: "import-message", role: "alert" });
    this.body = el("div", { class: "stack" });
    // Built once, so that typed cells are still there after an error or "Back".
    this.sources = sources(
      (file) => this.readFile(file, {}),
      ({ name, title }) =>
        this.show(title, (signal) => postJson("api/bundled", { name }, { signal })),
    );
    this.dialog = openDialog("Import data", this.message, this.body);
    this.dialog.classList.add("import-dialog");
    this.dialog.addEventListener("close", () => this.request.abort());
    this.showSources();
  }

  showSources() {
    this.request.abort();
    this.message.replaceChildren();
    this.showStep(this.sources);
  }

  /** @param {(Node | false)[]} children */
  showStep(children) {
    redraw(this.body, children);
    if (!this.body.contains(document.activeElement)) {
      /** @type {HTMLElement | null} */ (this.body.querySelector("select, .primary"))?.focus();
    }
  }

  /**
   * @param {File} file
   * @param {ReadOptions} options
   */
  readFile(file, options) {
    if (file.name.toLowerCase().endsWith(".json")) {
      this.dialog.close();
      openFile(file);
      return;
    }
    const query = new URLSearchParams(Object.entries(options).map(([k, v]) => [k, `${v}`]));
    /** @param {AbortSignal} signal */
    const read = async (signal) => {
      const limit = boot.limits.body_bytes;
      if (file.size > limit) throw new Error(`It is over the limit of ${limit / MEGABYTE} MB.`);
      return postJson(`api/import?${query}`, file, { signal });
    };
    // Answers about one sheet say nothing of another.
    /** @type {Reread} */
    const reread = (changes) =>
      this.readFile(file, "sheet" in changes ? changes : { ...options, ...changes });
    this.show(file.name, read, reread);
  }

  /**
   * @param {string} name
   * @param {(signal: AbortSignal) => Promise<Table>} read
   * @param {Reread} [reread]
   */
  show(name, read, reread = () => {}) {
    this.attempt(`Reading ${name}…`, `${name} was not read.`, reread, async (signal) => {
      const table = await read(signal);
      const { columns } = table;
      const size = `${formatCount(columns[0].values.length, "row")}, ${columns.length} columns`;
      const title = el("h3", {}, name, el("span", { class: "hint" }, ` · ${size}`));
      const step = chooser(table, {
        reading: readingPickers(table, reread),
        onBack: () => this.showSources(),
        onLoad: (choice, selection) =>
          this.attempt("Loading…", "The points were not loaded.", reread, async (loading) => {
            await loadSelection(table, choice, selection, loading);
            this.dialog.close();
          }),
      });
      this.showStep([title, ...step]);
    });
  }

  /**
   * Runs a request in place of any earlier one, and says how it is going.
   * @param {string} progress
   * @param {string} failure
   * @param {Reread} reread
   * @param {(signal: AbortSignal) => Promise<void>} work
   */
  async attempt(progress, failure, reread, work) {
    this.request.abort();
    this.request = new AbortController();
    const { signal } = this.request;
    this.message.replaceChildren(el("p", { class: "notice" }, progress));
    try {
      await work(signal);
      this.message.replaceChildren();
    } catch (error) {
      if (signal.aborted) return;
      const answers = answerButtons(error instanceof ApiError ? error.field : null, reread);
      const cause = error instanceof Error ? error.message : `${error}`;
      this.message.replaceChildren(
        el(
          "div",
          { class: `notice stack ${answers.length ? "warn" : "bad"}` },
          el("p", {}, el("strong", {}, failure), ` ${cause}`),
          answers.length > 0 && el("div", { class: "row" }, answers),
        ),
      );
    }
  }
}
