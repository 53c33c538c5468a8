// @ts-check
// Numbers as people write them. A sum has = if it checks by hand as written, and otherwise ≈.

const DIGITS = 4;

export const whole = new Intl.NumberFormat("en").format;

/** @param {number} count @param {string} noun */
export const countOf = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} value @returns {string} */
export function figures(value) {
  const [digits, power] = value
    .toExponential(DIGITS - 1)
    .split("e")
    .map(Number);
  if (power >= -4 && power < 6) return String(Number(value.toPrecision(DIGITS))).replace("-", "−");
  return `${figures(digits)} × 10${String(power).replace(/./g, (sign) => "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"["-0123456789".indexOf(sign)])}`;
}

/** @param {number} value */
export const signed = (value) => (value > 0 ? `+${figures(value)}` : figures(value));

/** As a factor in a product. @param {number} value */
export const bracketed = (value) => (value < 0 ? `(${figures(value)})` : figures(value));

/** @param {number[]} values */
export const vector = (values) => `(${values.map(figures).join(", ")})`;

/** @param {number[]} values all that the sum has */
export const equals = (...values) =>
  values.some((value) => Math.abs(Number(value.toPrecision(DIGITS)) - value) > 1e-12 * Math.abs(value)) ? "≈" : "=";

/** The next of 1, 2, 5, 10, 20 and so on. @param {number} value */
export function roundAbove(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([2, 5].find((step) => step * power > value) ?? 10);
}
