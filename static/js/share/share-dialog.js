/** The Share dialog: a link, a file, an embed snippet, and the work put aside earlier. */

import { inNotebook } from "../state/boot.js";
import { store } from "../state/store.js";
import { ROOT } from "../training/api.js";
import { el, openDialog } from "../ui/dom.js";
import { formatCount } from "../ui/format.js";
import { earlierWork } from "../work/list.js";
import { openEmbedDialog } from "./embed-dialog.js";
import { saveFile } from "./file.js";
import { toFragment } from "./link.js";
import { bringBack, openFile } from "./opening.js";
import { copyButton, localOnlyNotice, offer } from "./parts.js";
import { asSeen } from "./sight.js";

export async function open() {
  const doc = asSeen(store.get());
  const fragment = await toFragment(doc);
  const embeddable = doc.lesson ? await toFragment({ ...doc, lesson: null }) : fragment;
  const unticked = doc.spare.length > 0 ? formatCount(doc.spare.length, "unticked column") : "";
  /** @param {() => void} action */
  const closeThen = (action) => {
    dialog.close();
    action();
  };
  const picker = el("input", {
    type: "file",
    accept: ".json,application/json",
    hidden: true,
    onchange: () => {
      const [file] = picker.files ?? [];
      if (file) closeThen(() => openFile(file));
    },
  });
  const dialog = openDialog(
    "Share",
    fragment ? linkSection(fragment, unticked) : tooLargeNotice(doc.points.y.length),
    offer(
      "File",
      `All that a link holds, at any size${unticked && `, and also your ${unticked}`}.`,
      el(
        "button",
        { class: fragment ? "button" : "button primary", onclick: () => saveFile(doc) },
        "Save file",
      ),
      el("button", { class: "button", onclick: () => picker.click() }, "Open file…"),
      picker,
    ),
    embeddable &&
      offer(
        "Embed",
        "Only the plot and the controls you choose, for a slide or a course page.",
        el(
          "button",
          { class: "button", onclick: () => closeThen(() => openEmbedDialog(embeddable)) },
          "Embed…",
        ),
      ),
  );
  if (inNotebook) return;
  dialog.ariaBusy = "true";
  dialog.append((await earlierWork((entry) => closeThen(() => bringBack(entry)))) ?? "");
  dialog.ariaBusy = null;
}

/**
 * @param {string} fragment
 * @param {string} unticked
 */
function linkSection(fragment, unticked) {
  const box = el("input", {
    readonly: true,
    "aria-label": "Link",
    value: new URL(fragment, ROOT).href,
    onfocus: () => box.select(),
  });
  const copy = copyButton("Copy link", box);
  copy.autofocus = true;
  return el(
    "div",
    { class: "link-offer" },
    el("h3", {}, "Link"),
    el(
      "p",
      { class: "hint" },
      "The points, settings and view are inside it, so whoever has the link has the data.",
      unticked && ` It leaves out your ${unticked}.`,
    ),
    el("div", { class: "row" }, box, copy),
    localOnlyNotice(),
  );
}

/** @param {number} points */
function tooLargeNotice(points) {
  return el(
    "p",
    { class: "notice warn" },
    `With ${formatCount(points, "point")}, this is too large for a link. Share it as a file.`,
  );
}
