/** Each kernel's formula, in MathML. */

import { mathml } from "../ui/dom.js";

/** @type {(tag: string) => (...children: import("../ui/dom.js").Child[]) => Element} */
const maker =
  (tag) =>
  (...children) =>
    mathml(tag, {}, ...children);
const [row, name, number, power, sub] = ["mrow", "mi", "mn", "msup", "msub"].map(maker);

/** @type {(symbol: string) => Element} */
const sign = (symbol) => mathml("mo", { stretchy: "false" }, symbol);
const bracketed = (/** @type {Element[]} */ ...inner) => row(sign("("), ...inner, sign(")"));
const dotProduct = () => row(name("x"), sign("⋅"), name("z"));
const bar = () => mathml("mo", { stretchy: "false", lspace: 0, rspace: 0 }, "‖");
const distance = () => row(bar(), name("x"), sign("−"), name("z"), bar());
const decay = (/** @type {Element} */ size) =>
  row(name("exp"), bracketed(row(sign("−"), name("γ"), size)));
const space = () => mathml("mspace", { width: "0.17em" });
const shifted = () => bracketed(name("γ"), space(), dotProduct(), sign("+"), name("coef0"));

/** @param {import("../state/state.js").Settings} settings */
export function kernelFormula({ kernel, degree }) {
  const sides = {
    linear: dotProduct,
    rbf: () => decay(power(distance(), number(2))),
    laplacian: () => decay(sub(distance(), number(1))),
    poly: () => power(shifted(), number(degree)),
    sigmoid: () => row(name("tanh"), shifted()),
  };
  const kernelOfPair = row(name("k"), bracketed(name("x"), sign(","), name("z")));
  return mathml("math", {}, kernelOfPair, sign("="), sides[kernel]());
}
