/** The tabs beside the plane. A deeper view's code is fetched when it is first opened. */

import { setView } from "../state/actions.js";
import { store } from "../state/store.js";
import { byId, el } from "../ui/dom.js";
import { toast } from "../ui/toast.js";

/** @typedef {import("../state/state.js").Tab} Tab */

/** @type {Record<Tab, string>} */
const TITLES = {
  report: "Report",
  inspector: "Inspector",
  compare: "Compare",
  lift: "Lift",
  tune: "Tune",
  judge: "Judge",
};
const TABS = /** @type {Tab[]} */ (Object.keys(TITLES));

const opened = new Set(["report"]);

/** @param {Tab} tab */
async function load(tab) {
  if (opened.has(tab)) return;
  opened.add(tab);
  const view = await import(`./${tab}.js`).catch(() => {
    opened.delete(tab);
    toast(`The ${TITLES[tab]} tab could not be fetched from the server.`, { error: true });
  });
  view?.mount(byId(`panel-${tab}`));
}

/** @param {KeyboardEvent} event */
function onArrow(event) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step) return;
  const tabs = TABS.filter((name) => byId(`tab-${name}`).offsetParent);
  const tab = tabs[(tabs.indexOf(store.get().doc.view.tab) + step + tabs.length) % tabs.length];
  setView({ tab });
  byId(`tab-${tab}`).focus();
}

/** @param {HTMLElement} element */
export function mountTabbar(element) {
  for (const tab of TABS) {
    const attributes = { id: `tab-${tab}`, role: "tab", "aria-controls": `panel-${tab}` };
    const onclick = () => setView({ tab });
    element.append(el("button", { ...attributes, onclick, onkeydown: onArrow }, TITLES[tab]));
    const panel = { id: `panel-${tab}`, role: "tabpanel", "aria-labelledby": `tab-${tab}` };
    element.parentElement?.append(el("div", { ...panel, class: "tabpanel", tabindex: 0 }));
  }
  store.watch(
    (state) => state.doc.view.tab,
    (active) => {
      document.body.dataset.tab = active;
      for (const tab of TABS) {
        byId(`tab-${tab}`).setAttribute("aria-selected", String(tab === active));
        byId(`tab-${tab}`).tabIndex = tab === active ? 0 : -1;
        byId(`panel-${tab}`).hidden = tab !== active;
      }
      load(active);
    },
  );
}
