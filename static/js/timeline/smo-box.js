/** SMO's picture: two multipliers in their box, moving along the line that keeps Σαy fixed. */

import { svg } from "../ui/dom.js";
import { formatNumber } from "../ui/format.js";

/** In the picture's own units. The room at the sides is for a top that lies outside the box. */
const BOX = { left: 78, top: 20, side: 94 };
const [WIDTH, HEIGHT] = [250, 134];
/** How far outside the box the top is drawn, at most, as a share of the box's side. */
const OVERSHOOT = 0.16;

/** @param {import("../training/schema.d.ts").SmoUpdate} update */
export function smoBox({ before, after, upper, slope, unclipped, L, H }) {
  // The hard margin's box has no far walls, so the picture stops a little past the step.
  const open = upper.some((C) => C === null || !Number.isFinite(C));
  const reach = 1.4 * Math.max(...before, ...after);
  const [tall, wide] = open ? [reach, reach] : upper.map(Number);
  /** @type {(second: number) => number} α₁ on the line, at this α₂ */
  const first = (second) => before[0] + slope * (second - before[1]);
  /** @type {(second: number) => {x: number, y: number}} */
  const place = (second) => ({
    x: BOX.left + (BOX.side * second) / wide,
    y: BOX.top + BOX.side * (1 - first(second) / tall),
  });
  const inPicture = slope > 0 ? Math.min(wide, before[1] + tall - before[0]) : wide;
  const high = Math.min(H ?? Infinity, inPicture);
  const beyond = OVERSHOOT * Math.min(wide, tall);
  const top = Math.max(L - beyond, Math.min(high + beyond, unclipped));

  /** @type {(name: string, from: number, to: number) => Element} */
  const line = (name, from, to) => {
    const [a, b] = [place(from), place(to)];
    return svg("line", { class: name, x1: a.x, y1: a.y, x2: b.x, y2: b.y });
  };
  /** @type {(name: string, at: number) => Element} */
  const dot = (name, at) => svg("circle", { class: name, cx: place(at).x, cy: place(at).y, r: 4 });
  /** @type {(words: string, x: number, y: number, anchor?: string) => Element} */
  const text = (words, x, y, anchor = "middle") =>
    svg("text", { x, y, "text-anchor": anchor }, words);
  /** @type {(name: string, words: string, row: number) => Element[]} */
  const key = (name, words, row) => [
    svg("circle", { class: name, cx: 202, cy: 48 + 18 * row, r: 4 }),
    text(words, 210, 52 + 18 * row, "start"),
  ];
  const { left, side } = BOX;
  const [right, bottom] = [left + side, BOX.top + side];
  const walls = open
    ? `M${left} ${BOX.top}V${bottom}H${right}`
    : `M${left} ${BOX.top}V${bottom}H${right}V${BOX.top}z`;
  const ends = high === H ? { L, H: high } : { L };
  const label = `The box of α₁ and α₂. α₂ moves from ${formatNumber(before[1])} to ${formatNumber(after[1])}.`;
  return svg(
    "svg",
    { class: "smo-box", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    svg("path", { class: "walls", d: walls }),
    text("α₁", left - 14, BOX.top + side / 2 + 4, "end"),
    text("α₂", right + 20, bottom + 15, "start"),
    !open && text(`C = ${formatNumber(tall)}`, left - 20, BOX.top + 4, "end"),
    text("0", left - 20, bottom + 4, "end"),
    Object.entries(ends).flatMap(([name, at]) => [
      svg("path", { class: "drop", d: `M${place(at).x} ${place(at).y}V${bottom + 4}` }),
      text(name, place(at).x, bottom + 15, name === "L" ? "end" : "start"),
    ]),
    line("constraint", L, high),
    line("overshoot", after[1], top),
    line("move", before[1], after[1]),
    dot("top", top),
    dot("before", before[1]),
    dot("after", after[1]),
    key("before", "before", 0),
    key("after", "after", 1),
    key("top", "top", 2),
  );
}
