/** Mounts each part of the page, then opens the saved work or a solved example. */

import { mountDatasets } from "./controls/datasets.js";
import { mountInvitation } from "./controls/invitation.js";
import { mountProjector } from "./controls/projector.js";
import { mountSettings } from "./controls/settings.js";
import { mount as mountImport } from "./import/index.js";
import { mount as mountLessons } from "./lessons/index.js";
import { mountCaption } from "./plane/caption.js";
import { mountPlane } from "./plane/index.js";
import { listenForShortcuts } from "./plane/shortcuts.js";
import { mountToolbar } from "./plane/toolbar.js";
import { mountBanner } from "./report/banner.js";
import { mountReport } from "./report/index.js";
import { mount as mountShare } from "./share/index.js";
import { isSettled } from "./state/run.js";
import { store } from "./state/store.js";
import { mountTabbar } from "./tabs/tabbar.js";
import { mountTimeline } from "./timeline/index.js";
import { pairPicker } from "./timeline/pair-picker.js";
import { mountReadout } from "./timeline/readout.js";
import { startTraining } from "./training/training.js";
import { byId } from "./ui/dom.js";
import { explainTerms } from "./ui/terms.js";
import { openFirstDocument } from "./work/index.js";

// In a hidden frame Firefox computes no styles, so the plot's colours could not be read.
await new Promise((shown) => {
  new ResizeObserver(([{ contentRect }]) => contentRect.width > 0 && shown(null)).observe(
    document.body,
  );
});

const darkScheme = matchMedia("(prefers-color-scheme: dark)");
const followScheme = () => store.patch({ ui: { dark: darkScheme.matches } });
darkScheme.addEventListener("change", followScheme);
followScheme();

startTraining();
mountDatasets(byId("controls"));
mountSettings(byId("controls"));
mountToolbar(byId("toolbar"));
mountTimeline(byId("timeline"));
mountPlane(byId("plane"));
mountBanner(byId("banner"));
mountCaption(byId("caption"));
mountReadout(byId("readout"));
byId("key").prepend(pairPicker());
mountTabbar(byId("tabbar"));
mountReport(byId("panel-report"));
mountProjector(byId("caption"));
mountInvitation(byId("first-lesson"));
explainTerms();
listenForShortcuts();
store.watch(isSettled, (settled) => document.body.toggleAttribute("data-settled", settled));

mountImport(byId("import-slot"));
mountShare(byId("share-slot"));
mountLessons(byId("lessons-slot"));
await openFirstDocument();
