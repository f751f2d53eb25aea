/** The projector view: the plot and the chosen controls, enlarged together to fill the screen. */

import { open as openShareDialog } from "../share/share-dialog.js";
import { setView } from "../state/actions.js";
import { embedded } from "../state/boot.js";
import { store } from "../state/store.js";
import { el, openDialog } from "../ui/dom.js";
import { iconButton } from "../ui/icons.js";
import { controlTicks, showOnly } from "./chosen.js";

/** The view is laid out at about this size, and zoomed: type, lines and points all grow alike. */
const SLIDE = { width: 960, height: 540 };

/** @param {boolean} projector */
export function setProjector(projector) {
  setView({ projector });
  // Where the browser refuses the full screen, the view fills the window.
  if (projector) document.documentElement.requestFullscreen?.().catch(() => {});
}

function chooseControls() {
  const share = () => {
    dialog.close();
    openShareDialog();
  };
  const dialog = openDialog(
    "Controls on the projector",
    el("p", {}, "Click an entry of the legend to hide or show its layer. A link keeps all this."),
    controlTicks(store.get().doc.view.controls, (controls) => setView({ controls })),
    el(
      "div",
      { class: "dialog-actions" },
      el("button", { class: "button", onclick: share }, "Share this view"),
      el("button", { class: "button primary", onclick: () => dialog.close() }, "Done"),
    ),
  );
}

function fitToScreen() {
  const zoom = Math.max(1, Math.min(innerWidth / SLIDE.width, innerHeight / SLIDE.height));
  document.body.style.setProperty("--slide-zoom", String(zoom));
}

/** @param {HTMLElement} caption holds the view's own two buttons */
export function mountProjector(caption) {
  if (embedded) return;
  caption.append(
    el(
      "div",
      { class: "projector-buttons" },
      iconButton("sliders", "Choose controls", chooseControls),
      iconButton("close", "Leave the projector view", () => setProjector(false)),
    ),
  );
  addEventListener("resize", fitToScreen);
  fitToScreen();
  store.watch(
    ({ doc }) => (doc.view.projector ? doc.view.controls : null),
    (controls) => {
      document.body.classList.toggle("projector", controls !== null);
      showOnly(controls);
      if (!controls && document.fullscreenElement) document.exitFullscreen();
      // Parts of the report were chosen, and no tabs to find them by.
      const inReport = document.querySelector("#panel-report .chosen:not(.update)");
      if (inReport && !controls?.includes("tabs")) setView({ tab: "report" });
    },
  );
}
