/** The lecturer's table of marks. The server judges each hand-in again, and keeps nothing. */

import { lastingStorage } from "../share/storage.js";
import { postJson } from "../training/api.js";
import { download, el, openDialog } from "../ui/dom.js";
import { textField } from "./homework-link.js";

/** @typedef {{table: string[][], csv: string[]}} Marked a header, and one file's row */

/** The answers are all that marking reads, so the figures need not travel. */
const ANSWERS = /<script type="application\/json" id="hand-in">[^<]*<\/script>/;

/** @type {{dialog: HTMLDialogElement, add: (files: File[]) => void} | null} */
let opened = null;

/** @param {Marked[]} marked */
function tableOf(marked) {
  /** @type {(tag: "th" | "td", cells: string[]) => HTMLElement} */
  const row = (tag, cells) =>
    el(
      "tr",
      {},
      cells.map((cell) => el(tag, {}, cell)),
    );
  const rows = marked.map(({ table }) => row("td", table[1]));
  return el(
    "table",
    { translate: "no" },
    el("thead", {}, row("th", marked[0].table[0])),
    el("tbody", {}, rows),
  );
}

function open() {
  /** @type {File[]} */
  const files = [];
  /** @type {Marked[]} */
  let marked = [];
  let running = new AbortController();
  const status = el("p", { role: "status" });
  const results = el("div", {
    class: "homework-marks",
    tabindex: 0,
    role: "region",
    "aria-label": "Marks",
    hidden: true,
  });

  async function mark() {
    running.abort();
    running = new AbortController();
    const { signal } = running;
    marked = [];
    Object.assign(status, { className: "", textContent: "" });
    results.hidden = save.disabled = true;
    try {
      for (const file of files) {
        status.textContent = `Marking ${marked.length + 1} of ${files.length}…`;
        const text = ANSWERS.exec(await file.text())?.[0] ?? "";
        const body = { link: link.value, name: file.name, text };
        marked.push(await postJson("api/lessons/mark", body, { signal }));
        results.replaceChildren(tableOf(marked));
        results.hidden = false;
      }
      status.textContent = files.length > 0 ? `Marked ${files.length} of ${files.length}.` : "";
      save.disabled = files.length === 0;
    } catch (error) {
      const textContent = /** @type {Error} */ (error).message;
      if (!signal.aborted) Object.assign(status, { className: "notice bad", textContent });
    }
  }

  /** @param {File[]} more */
  const add = (more) => {
    const identity = (/** @type {File} */ file) => [file.name, file.size, file.lastModified].join();
    files.push(...more.filter((file) => !files.map(identity).includes(identity(file))));
    mark();
  };
  const saveCsv = () => {
    const lines = ["\ufeff", marked[0].csv[0], ...marked.map(({ csv }) => csv[1])];
    download("marks.csv", new Blob(lines, { type: "text/csv" }));
  };
  const value = lastingStorage.recall("assignment");
  const [field, link] = textField("Assignment link", { value, oninput: mark });
  const picker = el("input", { type: "file", multiple: true, accept: ".html,.htm", hidden: true });
  picker.onchange = () => add([...(picker.files ?? [])]);
  const choose = el("button", { class: "button", onclick: () => picker.click() }, "Choose files");
  const save = el("button", { class: "button primary", onclick: saveCsv }, "Save as CSV");
  const dialog = openDialog(
    "Mark hand-ins",
    el(
      "p",
      {},
      "Drop the students’ files here. The solver judges every answer again, whatever a file says of it. It cannot tell who did the work, or after how many tries.",
    ),
    field,
    status,
    results,
    el("div", { class: "dialog-actions" }, picker, choose, save),
  );
  dialog.classList.add("marking");
  dialog.addEventListener("close", () => running.abort());
  return { dialog, add };
}

/** @param {File[]} [files] */
export function openMarking(files = []) {
  if (!opened?.dialog.open) opened = open();
  opened.add(files);
}
