/** The map as a Plotly figure, for export. On the page it is a table of buttons. */

import { formatSetting } from "../../ui/kernels.js";
import { themedAxis, themedLayout, token, translucent } from "../../ui/plotting.js";
import { cellText, shading } from "./scores.js";

/**
 * @param {import("../../training/schema.d.ts").TuneAnswer} map
 * @param {number} unit
 */
export function mapFigure(map, unit) {
  const { results } = map;
  const cells = {
    type: "heatmap",
    x: results.map(({ C }) => formatSetting(C)),
    y: results.map(({ gamma }) => (gamma === null ? "Linear" : formatSetting(gamma))),
    z: results.map(shading(results, map)),
    text: results.map((cell) => {
      const text = cellText(cell, map, unit) + (cell.stopped ? "*" : "");
      const chosen = cell.C === map.recommended?.C && cell.gamma === map.recommended.gamma;
      return chosen ? `<b><u>${text}</u></b>` : text;
    }),
    texttemplate: "%{text}",
    textfont: { size: 11, color: token("ink") },
    colorscale: [0, 1].map((at) => [at, translucent(token("accent"), 0.05 + at / 2)]),
    showscale: false,
    xgap: 2,
    ygap: 2,
  };
  const [xaxis, yaxis] = ["C", "γ"].map((title) =>
    themedAxis(title, { type: "category", showgrid: false, automargin: true }),
  );
  return { data: [cells], layout: themedLayout({ xaxis, yaxis }) };
}
