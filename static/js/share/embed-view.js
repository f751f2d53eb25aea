/** The embed view: the plot, the controls that its address names, and a way to the full page. */

import { showOnly } from "../controls/chosen.js";
import { setView } from "../state/actions.js";
import { store } from "../state/store.js";
import { ROOT } from "../training/api.js";
import { byId, el } from "../ui/dom.js";
import { watchAtRest } from "../ui/schedule.js";
import { toFragment } from "./link.js";
import { asSeen } from "./sight.js";

/**
 * @param {string[]} controls
 * @param {string} fragment
 */
export function embedAddress(controls, fragment) {
  return new URL(`embed?controls=${controls.join(",")}${fragment}`, ROOT).href;
}

export function arrange() {
  const chosen = (new URLSearchParams(location.search).get("controls") ?? "legend").split(",");
  showOnly(chosen);
  if (!chosen.includes("tabs")) {
    // The results on offer are the report's, and there would be no way back to it.
    store.watch(
      ({ doc }) => doc.view.tab,
      (tab) => tab !== "report" && setView({ tab: "report" }),
    );
  }

  const attributes = { class: "embed-link", href: ROOT.href, target: "_blank", rel: "noopener" };
  const link = el("a", attributes, "Open in SVM Playground");
  byId("masthead").append(link);
  watchAtRest(async () => {
    const fragment = await toFragment(asSeen(store.get()));
    if (fragment) link.hash = fragment;
    link.hidden = !fragment;
  });
}
