// @ts-check
// What the player says in words.
/** @import { Numbers } from "./types" */
/** @import { Replay } from "./replay.js" */

const MOST_WRITTEN_FEATURES = 4;

/** @param {number} count */
export const whole = (count) => count.toLocaleString("en");

/** @param {number} value */
const figures = (value) => String(Number(value.toPrecision(5))).replace("-", "−");

/** @param {number} label */
const withSign = (label) => (label > 0 ? "+1" : "−1");

/** @param {number} errors @param {number} rows */
export const accuracy = (errors, rows) => `${(100 * (1 - errors / rows)).toFixed(1)}%`;

/** What happened at this update, and its arithmetic. @param {Replay} replay @param {number} frame */
export function describeUpdate(replay, frame) {
  const { rule, classes } = replay.run;
  const isShort = replay.rows.width <= MOST_WRITTEN_FEATURES;
  const first = rule.bias ? 0 : 1;
  const names = rule.bias ? "(b, w)" : "w";
  /** @param {ArrayLike<number>} values @param {number} unit */
  const vector = (values, unit) => {
    const shown = Array.from(values).slice(first, isShort ? undefined : 3);
    return `(${shown.map((value) => figures(value * unit)).join(", ")}${isShort ? "" : ", …"})`;
  };
  const after = vector(replay.weightsAfter(frame), rule.unit);
  const cause = replay.cause(frame);
  if (!cause) return ["The start: no update yet. The pocket holds the start weights.", `${names} = ${after}`];

  const { rows, row } = cause;
  const [label, before] = [rows.labels[row], replay.weightsBefore(frame)];
  const score = rows.score(row, before) * rule.unit;
  const told =
    `Update ${whole(replay.updates[frame])}, epoch ${whole(replay.epochs[frame])}: row ${rows.numbers[row]} is ` +
    `“${classes[Number(label < 0)]}” (${withSign(label)}) but scored ${score ? figures(score) : "0, a tie"}.`;
  const move = `${figures(rule.eta)} × (${withSign(label)}) × ${vector([1, ...rows.of(row)], 1)}`;
  return [`${told} ${pocketDecision(replay, frame)}`, `${names} = ${vector(before, rule.unit)} + ${move} = ${after}`];
}

/** @param {Replay} replay @param {number} frame */
function pocketDecision(replay, frame) {
  const [now, kept] = [replay.errors[0][frame], replay.errors[0][replay.held(frame - 1)]];
  if (replay.held(frame) === frame) return `Now ${whole(now)} wrong, fewer than ${whole(kept)}: the pocket swaps.`;
  if (now < kept) return `Now ${whole(now)} wrong, but the pocket isn't looking.`;
  return `Now ${whole(now)} wrong; the pocket keeps its ${whole(kept)}.`;
}

/** @param {Replay} replay @param {number} row @param {Numbers} weights @param {number} alsoHere */
export function describeRow({ rows, run }, row, weights, alsoHere) {
  const { columns, texts, moreColumns } = rows.packed;
  const [label, score] = [rows.labels[row], rows.score(row, weights)];
  return [
    `Row ${rows.numbers[row]}, ${rows.inTest[row] ? "test" : "training"}: ${run.classes[Number(label < 0)]}`,
    ...columns.map((column, j) => `${column}: ${texts[j][row]}`),
    moreColumns ? `and ${whole(moreColumns)} more columns` : "",
    `score: ${figures(score * run.rule.unit)}`,
    alsoHere ? `${whole(alsoHere)} more at this spot` : "",
  ].filter(Boolean);
}

/** @param {Replay} replay @param {number} frame */
export function describeErrors(replay, frame) {
  const errors = (/** @type {number} */ at) =>
    `${whole(replay.errors[0][at])} wrong${replay.run.sizes[1] ? `, test ${whole(replay.errors[1][at])}` : ""}`;
  return [
    `Update ${whole(replay.updates[frame])}, epoch ${whole(replay.epochs[frame])}`,
    `Perceptron: ${errors(frame)}`,
    `Pocket: ${errors(replay.held(frame))}`,
  ];
}
