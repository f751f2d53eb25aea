/** Each kernel's formula, in MathML. */

import { mathml } from "../ui/dom.js";

/** @type {(tag: string) => (...children: import("../ui/dom.js").Child[]) => Element} */
const maker =
  (tag) =>
  (...children) =>
    mathml(tag, {}, ...children);
const [row, name, number, power] = ["mrow", "mi", "mn", "msup"].map(maker);

/** @type {(symbol: string) => Element} */
const sign = (symbol) => mathml("mo", { stretchy: "false" }, symbol);
const bracketed = (/** @type {Element[]} */ ...inner) => row(sign("("), ...inner, sign(")"));
const dotProduct = () => row(name("x"), sign("⋅"), name("z"));

/** @param {import("../state/state.js").Settings} settings */
export function kernelFormula({ kernel, degree }) {
  const sides = {
    linear: dotProduct,
    rbf() {
      const bar = () => mathml("mo", { stretchy: "false", lspace: 0, rspace: 0 }, "‖");
      const gap = row(bar(), name("x"), sign("−"), name("z"), bar());
      return row(name("exp"), bracketed(row(sign("−"), name("γ"), power(gap, number(2)))));
    },
    poly() {
      const space = mathml("mspace", { width: "0.17em" });
      return power(
        bracketed(name("γ"), space, dotProduct(), sign("+"), name("coef0")),
        number(degree),
      );
    },
  };
  const kernelOfPair = row(name("k"), bracketed(name("x"), sign(","), name("z")));
  return mathml("math", {}, kernelOfPair, sign("="), sides[kernel]());
}
