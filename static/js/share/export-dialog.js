/** The Export dialog: the figures, the per-point table, the model and a scikit-learn script. */

import { rowsWhere } from "../state/points.js";
import { currentSnapshot, isTrainedOn } from "../state/run.js";
import { store } from "../state/store.js";
import { post, trainRequest } from "../training/api.js";
import { download, el, openDialog } from "../ui/dom.js";
import { Plotly } from "../ui/plotting.js";
import { offerForExport, planeForExport } from "./caption.js";
import { figuresInSight } from "./figures.js";
import { offer } from "./parts.js";

/** @typedef {(signal: AbortSignal) => Promise<{file: Blob | string, caveat?: string}>} Maker */

/** Enough pixels for print. */
const PNG_SCALE = 3;

/** @type {Record<string, string>} by the status of the model that a file holds */
const CAVEATS = {
  stopped: "Training stopped before it converged, so its numbers are not the optimum's.",
  not_separable: "No hard margin separates these points, so it holds the points alone.",
  untrained: "There is no model without a second class, so it holds the points alone.",
};

/**
 * @param {"png" | "svg"} format
 * @param {(state: import("../state/state.js").State) => import("./caption.js").Figure} draw
 * @returns {Maker}
 */
const figureAs = (format, draw) => async () => {
  const figure = draw(store.get());
  const { width, height } = figure.layout;
  const scale = format === "png" ? PNG_SCALE : 1;
  return { file: await Plotly.toImage(figure, { format, width, height, scale }) };
};

/**
 * @param {"table" | "model" | "script"} kind
 * @returns {Maker}
 */
const fromServer = (kind) => async (signal) => {
  const { doc } = store.get();
  const { columns, target, points } = doc;
  const body = { ...trainRequest(doc), columns, target, test_rows: rowsWhere(points, true) };
  const response = await post(`api/export/${kind}`, body, { signal, accept: "*/*" });
  return {
    file: await response.blob(),
    caveat: CAVEATS[response.headers.get("Model-Status") ?? ""],
  };
};

/** @param {import("../state/state.js").State} state */
function showsFinishedModel(state) {
  const snapshot = currentSnapshot(state);
  return !snapshot || (snapshot.status !== "running" && isTrainedOn(state.run.trained, state.doc));
}

export function open() {
  const state = store.get();
  const closing = new AbortController();
  const outcome = el("div", { class: "export-outcome", role: "status" });
  /** @type {(tone: string, message: string) => void} */
  const say = (tone, message) =>
    outcome.replaceChildren(el("p", { class: `notice ${tone}` }, message));

  /** @type {(label: string, name: string, make: Maker) => HTMLElement} */
  const button = (label, name, make) => {
    const save = async () => {
      if (element.ariaBusy) return;
      element.ariaBusy = "true";
      say("", `Making ${name}…`);
      try {
        const { file, caveat } = await make(closing.signal);
        download(name, file);
        say(caveat ? "warn" : "good", `Saved ${name}. ${caveat ?? ""}`);
      } catch (error) {
        say("bad", `Could not make ${name}. ${error instanceof Error ? error.message : error}`);
      }
      element.ariaBusy = null;
    };
    const disabled = !state.doc.points.test.includes(false);
    const element = el("button", { class: "button format", disabled, onclick: save }, label);
    return element;
  };

  const dialog = openDialog(
    "Export",
    !showsFinishedModel(state) &&
      el(
        "p",
        { class: "notice warn" },
        "The plot shows an unfinished or earlier model. The figure is saved as you see it; " +
          "the other files hold the finished model for the present points and settings.",
      ),
    offer(
      "Figure",
      "The plot as it stands, with its axes, legend and settings.",
      button("PNG", "svm-figure.png", figureAs("png", planeForExport)),
      button("SVG", "svm-figure.svg", figureAs("svg", planeForExport)),
    ),
    figuresInSight().map((figure) => {
      const draw = () => offerForExport(figure, store.get());
      const buttons = /** @type {const} */ (["png", "svg"]).map((format) => {
        const label = format.toUpperCase();
        const element = button(label, `svm-${figure.name}.${format}`, figureAs(format, draw));
        return Object.assign(element, { ariaLabel: `${figure.title} as ${label}` });
      });
      return offer(figure.title, "The plot in the open view.", ...buttons);
    }),
    offer(
      "Table of points",
      "Each point with its prediction, α, ξ and KKT case, in full precision. It imports again.",
      button("CSV", "svm-points.csv", fromServer("table")),
    ),
    offer(
      "Model",
      "Support vectors, coefficients, kernel and scaling: all it takes to predict.",
      button("JSON", "svm-model.json", fromServer("model")),
    ),
    offer(
      "scikit-learn script",
      state.doc.settings.solver === "exact"
        ? "It holds the data, and fits the same model."
        : "It holds the data, and fits the exact model that SGD approaches.",
      button("Python", "svm_script.py", fromServer("script")),
    ),
    outcome,
  );
  dialog.addEventListener("close", () => closing.abort());
}
