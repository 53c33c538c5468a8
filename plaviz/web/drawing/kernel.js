// @ts-check
// Kernels, as in learn/kernel.py.
/** @import { Kernel } from "../types" */

const SPLITTER = 2 ** 12 + 1;

/** The last 12 bits are rounded off, so that the value is Python's.
 * @param {Kernel} kernel @param {ArrayLike<number>} a @param {ArrayLike<number>} b */
export function kernelValue({ kind, gamma, degree }, a, b) {
  let sum = 0;
  for (let j = 0; j < a.length; j++) sum += kind === "rbf" ? (a[j] - b[j]) * (a[j] - b[j]) : a[j] * b[j];
  const value = kind === "rbf" ? Math.exp(-gamma * sum) : kind === "linear" ? sum : (1 + gamma * sum) ** degree;
  return SPLITTER * value - (SPLITTER * value - value);
}
