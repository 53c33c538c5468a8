// @ts-check
// Features that are computed from others.
/** @import { Expansion, FormulaTree } from "../types" */

/** As in learn/expansion.py. @param {Expansion} expansion @param {ArrayLike<number>} x */
export function expanded({ origin, pairs, indicators }, x) {
  const features = origin.map((start, j) => x[j] - start);
  for (const [first, second] of pairs) features.push(features[first] * features[second]);
  for (const [j, low, high] of indicators) features.push(Number(low <= x[j] && x[j] < high));
  return features;
}

/** As in data/formulas.py. @type {Record<string, (...values: number[]) => number>} */
const OPERATIONS = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "^": Math.pow,
  abs: Math.abs,
  sqrt: Math.sqrt,
  exp: Math.exp,
  log: Math.log,
  sin: Math.sin,
  cos: Math.cos,
  tanh: Math.tanh,
  sign: Math.sign,
  min: Math.min,
  max: Math.max,
};

/** @param {FormulaTree} tree @param {(name: string) => number} cellOf @returns {number} */
export function formulaValue(tree, cellOf) {
  if (typeof tree !== "object") return typeof tree === "string" ? cellOf(tree) : tree;
  const [operation, ...operands] = tree;
  return OPERATIONS[operation](...operands.map((each) => formulaValue(each, cellOf)));
}
