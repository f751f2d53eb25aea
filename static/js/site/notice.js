/** What the static edition has to say of Python, in a corner of the page. */

import { el } from "../ui/dom.js";

const notice = el("aside", { id: "python-notice", "aria-label": "Python", hidden: true });
const bar = el("progress", { "aria-label": "Loading Python" });
document.body.append(notice);

/** @param {...import("../ui/dom.js").Child} content */
function show(...content) {
  notice.replaceChildren(el("div", { role: "status" }, ...content));
  notice.hidden = false;
}

export function hideNotice() {
  notice.hidden = true;
}

export function showLoading() {
  showProgress(0);
  show("Loading Python", bar);
}

/** @param {number} share */
export const showProgress = (share) => bar.setAttribute("value", String(share));

/** @param {() => void} retry */
export const showFailure = (retry) =>
  show(
    "Python could not run. It needs a recent browser, and a connection on the first visit. " +
      "The server edition works in older browsers.",
    el("button", { class: "button", onclick: retry }, "Try again"),
  );

export const showSlowness = () =>
  show(
    "This is a lot of work for a browser. The server edition does it many times faster.",
    el("button", { class: "button", onclick: hideNotice }, "Dismiss"),
  );
