/** From the page's notation to that of Bishop's book, in plain text and in LaTeX. */

/** @type {Record<string, string>} */
const LATEX = { "\\alpha": " a ", y: "t", f: "y", i: "n", j: "m", n: "N", m: "M" };
/** Words in braces and commands are taken whole, so that their letters are left alone. */
const LATEX_TOKEN = /\\(?:text\w*|mathrm|operatorname|begin|end)\{[^}]*\}|\\[a-zA-Z]+|\\.|[a-z]/g;

/** @param {string} latex */
export const latexInBishop = (latex) =>
  latex.replace(LATEX_TOKEN, (token) => LATEX[token] ?? token);

/** A letter counts as a symbol only where it is no part of a word. */
const SYMBOL = /(?<![\p{L}\d_.])(?:y·f|f|y(?=[₁₂]))(?![\p{L}\d_])|(?<=C·)y|[αy]ᵢ|[ᵢⱼ]|α(?:·y)?/gu;
/** @type {Record<string, string>} */
const PLAIN = {
  y·f: "tₙyₙ",
  f: "y",
  y: "t",
  yᵢ: "tₙ",
  αᵢ: "aₙ",
  α·y: "aₙtₙ",
  ᵢ: "ₙ",
  ⱼ: "ₘ",
};

/**
 * @param {string} text
 * @param {unknown[]} [usersNames] a symbol that is spelt within one of these is left alone
 */
export function plainInBishop(text, usersNames = []) {
  return text.replace(SYMBOL, (symbol, at) => {
    const covers = (/** @type {unknown} */ name) => {
      const start = typeof name === "string" ? text.lastIndexOf(name, at) : -1;
      return start >= 0 && start + String(name).length >= at + symbol.length;
    };
    if (usersNames.flat().some(covers)) return symbol;
    return PLAIN[symbol] ?? (/[₁₂]/.test(text.charAt(at + 1)) ? "a" : "aₙ");
  });
}
