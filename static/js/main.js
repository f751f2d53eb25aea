/** Mounts each part of the page, then opens the saved work or a solved example. */

import { FIRST_EXAMPLE, mountDatasets } from "./controls/datasets.js";
import { mountSettings } from "./controls/settings.js";
import { mount as mountImport } from "./import/index.js";
import { mount as mountLessons } from "./lessons/index.js";
import { mountPlane } from "./plane/index.js";
import { mountToolbar } from "./plane/toolbar.js";
import { mountBanner } from "./report/banner.js";
import { mountReport } from "./report/index.js";
import { mount as mountShare, restore } from "./share/index.js";
import { offerLastWork } from "./share/opening.js";
import { loadDataset } from "./state/actions.js";
import { isSettled } from "./state/run.js";
import { store } from "./state/store.js";
import { mountTabbar } from "./tabs/tabbar.js";
import { mountTimeline } from "./timeline/index.js";
import { startPlayback } from "./training/playback.js";
import { startTraining } from "./training/training.js";
import { byId } from "./ui/dom.js";

const darkScheme = matchMedia("(prefers-color-scheme: dark)");
const followScheme = () => store.patch({ ui: { dark: darkScheme.matches } });
darkScheme.addEventListener("change", followScheme);
followScheme();

startTraining();
startPlayback();
mountDatasets(byId("controls"));
mountSettings(byId("controls"));
mountToolbar(byId("toolbar"));
mountTimeline(byId("timeline"));
mountPlane(byId("plane"));
mountBanner(byId("banner"));
mountReport(byId("panel-report"));
mountTabbar(byId("tabbar"));
store.watch(isSettled, (settled) => document.body.toggleAttribute("data-settled", settled));

mountImport(byId("import-slot"));
mountShare(byId("share-slot"));
if (await restore()) {
  store.patch({ ui: { loading: false } });
} else {
  await loadDataset({ name: FIRST_EXAMPLE.classification }, { undoable: false });
  offerLastWork();
}
// Last, so that a link to a lesson finds work to hand back.
mountLessons(byId("lessons-slot"));
