/**
 * The plane. The model and the points are separate Plotly figures, one over the other, because
 * redrawing unchanged points would cost more than all the rest of a frame.
 */

import { isTrainedOn } from "../state/run.js";
import { same, store } from "../state/store.js";
import { byId } from "../ui/dom.js";
import { PLOT_CONFIG, Plotly } from "../ui/plotting.js";
import { watchFrames } from "../ui/schedule.js";
import { modelInputs, modelTraces, planeLayout } from "./figure.js";
import { MARGIN, visibleRange } from "./geometry.js";
import { mountHover } from "./hover.js";
import { listenToKeyboard } from "./keyboard.js";
import { litTraces, shownTraces, weightedTraces } from "./layers.js";
import { legendIn } from "./legend.js";
import { meaningOf } from "./meaning.js";
import { followPlaces, placed } from "./places.js";
import { pairOnShow, pointTraces } from "./point-traces.js";
import { listenToPointer } from "./pointer.js";
import { pointSize } from "./sample.js";
import { toolOf } from "./tools.js";

/** @import {Pair, State} from "../state/state.js" */

const LAYER_CONFIG = { ...PLOT_CONFIG, staticPlot: true, responsive: false };

/** @param {State} state */
const look = (state) => [
  visibleRange(state),
  state.doc.classes,
  state.ui.dark,
  pointSize(state),
  state.doc.view.hidden,
  state.doc.view.projector,
  state.ui.lit,
];

/** @param {HTMLElement} surface */
function followSize(surface) {
  const measure = () => {
    /** @type {Pair} */
    const size = [surface.clientWidth, surface.clientHeight];
    if (Math.min(...size) > 0 && !same(size, store.get().ui.size)) store.patch({ ui: { size } });
  };
  surface.style.inset = `${MARGIN.t}px ${MARGIN.r}px ${MARGIN.b}px ${MARGIN.l}px`;
  new ResizeObserver(measure).observe(surface);
  measure();
}

/**
 * A model that is about to be replaced is not worth redrawing, which would only delay the next.
 * @param {State} state
 */
const awaitsSuccessor = ({ doc, run, ui }) =>
  run.phase === "working" &&
  run.answer !== null &&
  !(run.late || ui.gesturing || isTrainedOn(run.trained, doc));

function drawLayers() {
  const drawLegend = legendIn(byId("legend"));
  /** @type {Record<string, object[]>} */
  const layers = { "points-layer": [], "model-layer": [] };
  /** @type {(id: string, traces: object[], state: State) => void} */
  const draw = (id, traces, state) => {
    layers[id] = traces;
    const shown = litTraces(weightedTraces(shownTraces(traces, state), state), state);
    Plotly.react(byId(id), shown, planeLayout(state, shown, id === "points-layer"), LAYER_CONFIG);
    drawLegend(Object.values(layers).flat(), state);
  };

  const drawModelNow = watchFrames(
    (state) => [...modelInputs(state), ...look(state)],
    (_, state) => draw("model-layer", modelTraces(state), state),
    (state) => (awaitsSuccessor(state) ? Infinity : 0),
  );
  // In a drag an answer is drawn while the browser waits for its next frame, not in that frame.
  store.watch(
    ({ run }) => run.answer,
    (_, { ui }) => ui.gesturing && queueMicrotask(drawModelNow),
  );
  watchFrames(
    (state) => {
      const points = state.ui.held ?? placed(state);
      const axes = [...meaningOf(state).axes, state.doc.view.slice];
      return [points, ...axes, ...pairOnShow(state), ...look(state)];
    },
    (_, state) => draw("points-layer", pointTraces(state), state),
  );
}

/** @param {HTMLElement} plane */
export function mountPlane(plane) {
  const surface = byId("surface");
  followSize(surface);
  followPlaces();
  drawLayers();
  mountHover(plane);
  listenToPointer(surface);
  listenToKeyboard(surface);

  store.watch(
    (state) => (state.ui.gesture ? "gesture" : toolOf(state)),
    (tool) => Object.assign(plane.dataset, { tool }),
  );
  store.watch(
    (state) => state.ui.cover,
    (cover) => {
      byId("cover").replaceChildren(...(cover ? [cover] : []));
      byId("stage").classList.toggle("covered", cover !== null);
      byId("stage").dataset.cover = cover?.className ?? "";
      byId("cover").hidden = !cover;
    },
  );
}
