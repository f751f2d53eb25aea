/** The one reader of numbers that people type. */

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const COMMA_GROUPS = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;
const POINT_GROUPS = /^[+-]?[1-9]\d{0,2}(\.\d{3})+,\d*$/;

/** @param {string} raised */
const lowered = (raised) => [...raised].map((digit) => SUPERSCRIPTS.indexOf(digit)).join("");

/** @param {string | undefined} locale */
const hasDecimalComma = (locale) => (0.5).toLocaleString(locale).includes(",");

/**
 * Takes a decimal point or comma, grouped thousands, and numbers as the page writes them.
 * "1,250" alone reads two ways, so the reader's locale decides.
 * @param {string} text
 * @param {string} [locale] by default the browser's
 * @returns {number} finite, or NaN if the text is no number
 */
export function readNumber(text, locale = globalThis.navigator?.language) {
  let plain = text
    .trim()
    .replace(/(?<=\d)\s(?=\d{3}(\D|$))/g, "")
    .replace(/[−⁻]/g, "-")
    .replace(/×10(-?)([⁰¹²³⁴-⁹]+)$/, (_, sign, power) => `e${sign}${lowered(power)}`);
  const readsTwoWays = /^[+-]?\d+,\d+$/.test(plain);
  if (COMMA_GROUPS.test(plain) && !(readsTwoWays && hasDecimalComma(locale))) {
    plain = plain.replaceAll(",", "");
  } else if (POINT_GROUPS.test(plain)) {
    plain = plain.replaceAll(".", "");
  }
  plain = plain.replace(",", ".");
  return DECIMAL.test(plain) && Number.isFinite(Number(plain)) ? Number(plain) : Number.NaN;
}
