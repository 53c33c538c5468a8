// @ts-check
// One step in words and sums, as it would be written on the board.
/** @import { Table } from "../types" */
/** @import { Sheet, Step } from "./sheet.js" */
import { bracketed, countOf, equals, figures, signed, vector, whole } from "../drawing/numbers.js";

const MAX_SUMS = 4;
const TIE_ON_PAPER =
  "On paper this score is 0, a tie. A computer holds decimals only approximately, and it goes by the sign of what is left, so your working may differ from it here.";

/** @param {Sheet} sheet */
const weightsName = ({ sent }) => (sent.hasBias ? "(b, w)" : "w");

/** @param {Sheet} sheet @param {Step} step @param {boolean} isRevealed */
export function verdict(sheet, step, isRevealed) {
  const { classes, cycle, totalSteps, ending } = sheet.sent;
  const label = sheet.hasTwoClasses ? ` (y = ${signed(step.y)})` : "";
  const start = `Step ${whole(step.number)}, epoch ${whole(step.epoch)}: example ${sheet.examples.numbers[step.example]} is “${classes[step.actual].name}”${label}.`;
  if (!isRevealed) return start;
  const sentences = [
    start,
    `${scoreClause(sheet, step)}: ${step.isWrong ? "misclassified" : "correct"}${consequence(sheet, step)}.`,
  ];
  if (cycle?.[0] === step.number) {
    const when = cycle[1] ? `after step ${whole(cycle[1])}` : "at the start";
    sentences.push(`All is now as it was ${when}, so the last ${whole(cycle[0] - cycle[1])} steps repeat for ever.`);
  }
  if (step.number === totalSteps) sentences.push(ending);
  return sentences.join(" ");
}

/** @param {Sheet} sheet @param {Step} step */
function scoreClause({ hasTwoClasses, sent, worked }, { scores }) {
  if (hasTwoClasses && scores[0]) return `Its score is ${figures(scores[0])}`;
  if (hasTwoClasses)
    return `Its score is 0, a tie, which counts as ${worked.model.tieClass ? signed(worked.model.tieClass) : "a mistake"}`;
  const [first, last] = [scores.indexOf(Math.max(...scores)), scores.lastIndexOf(Math.max(...scores))];
  return `“${sent.classes[first].name}” has the highest score${first < last ? ", as the first of equals" : ""}`;
}

/** @param {Sheet} sheet @param {Step} step */
function consequence(sheet, { isUpdate, isWrong, hasWrongSign }) {
  const batch = sheet.sent.gradient?.batchSize ? "batch" : "epoch";
  if (sheet.factors) return isUpdate ? `. The ${batch} is over, so update` : `. It adds to the ${batch}'s sum`;
  if (isUpdate === isWrong) return isUpdate ? ", so update" : ", so nothing changes";
  if (!isUpdate) return ", but every sign is right";
  return !sheet.hasTwoClasses && hasWrongSign
    ? ", but a class's own score has the wrong sign, so update"
    : ", but too near the boundary, so update";
}

/** Each line's title and text. @param {Sheet} sheet @param {Step} step @param {boolean} isRevealed
 * @returns {string[][]} */
export function boardLines(sheet, step, isRevealed) {
  if (!isRevealed)
    return [
      ["Score", "?"],
      ["Update", "?"],
    ];
  const lines = sheet.hasTwoClasses ? [["Score", scoreSum(sheet, step)]] : classSums(sheet, step);
  lines.push(
    ...(sheet.factors
      ? gradientLines(sheet, step)
      : sheet.worked.remembered
        ? kernelLines(sheet, step)
        : updateLines(sheet, step)),
  );
  if (step.pocket) lines.push(["Pocket", pocketDecision(sheet, step.pocket)]);
  if (step.isTieOnPaper) lines.push(["Note", TIE_ON_PAPER]);
  return lines;
}

/** Of very many classes, only the actual one's and the two highest. @param {Sheet} sheet @param {Step} step */
function classSums(sheet, step) {
  const ranked = [...step.scores.keys()].sort((a, b) => step.scores[b] - step.scores[a]);
  const shown = ranked.filter((k, rank) => ranked.length <= MAX_SUMS || rank < 2 || k === step.actual);
  const sums = shown.sort((a, b) => a - b).map((k) => `${sheet.sent.classes[k].name}: ${scoreSum(sheet, step, k)}`);
  return [["Scores", sums.join("\n")]];
}

/** @param {Sheet} sheet @param {Step} step @param {number} row of the weights */
function scoreSum(sheet, step, row = 0) {
  const [terms, score] = [sheet.terms(step, row), step.scores[row]];
  const bias = sheet.sent.hasBias ? [sheet.weights(step.earlier)[row][0]] : [];
  const sum =
    [...terms.map(({ weight, input }) => `${bracketed(weight)} × ${bracketed(input)}`), ...bias.map(bracketed)].join(
      " + ",
    ) || "0";
  const rule = sheet.worked.remembered ? `Σ α·y·K${bias.length ? " + b" : ""}: ` : "";
  return `${rule}${sum} ${equals(...terms.flatMap(({ weight, input }) => [weight, input]), ...bias, score)} ${figures(score)}`;
}

/** The example's own α grows, and the bias moves as the perceptron's does. @param {Sheet} sheet @param {Step} step */
function kernelLines(sheet, { earlier, state, example }) {
  const [afters, { hasBias, classes }] = [sheet.weights(state), sheet.sent];
  const own = (sheet.worked.remembered?.indexOf(example) ?? 0) + Number(hasBias);
  const lines = sheet.weights(earlier).flatMap((before, k) => {
    const [after, change] = [afters[k], afters[k][own] - before[own]];
    if (!change) return [];
    const alpha = `α of example ${sheet.examples.numbers[example]} ← ${figures(Math.abs(before[own]))} + ${figures(Math.abs(change))} = ${figures(Math.abs(after[own]))}`;
    const bias = hasBias ? `, and b ← ${figures(before[0])} + ${bracketed(change)} = ${figures(after[0])}` : "";
    return [[sheet.hasTwoClasses ? "Update" : classes[k].name, alpha + bias]];
  });
  return lines.length ? lines : [["Update", "none"]];
}

/** The sum is written from the change that was recorded, so it is true whatever the rule. @param {Sheet} sheet
 * @param {Step} step */
function updateLines(sheet, { earlier, state, example }) {
  const [x, afters] = [sheet.input(example), sheet.weights(state)];
  const dot = (/** @type {number[]} */ values) => values.reduce((sum, value, j) => sum + value * x[j], 0);
  const lines = sheet.weights(earlier).flatMap((before, k) => {
    const change = afters[k].map((weight, j) => weight - before[j]);
    if (!change.some(Boolean)) return [];
    const multiple = dot(change) / dot(x);
    const isMultiple = change.every(
      (value, j) => Math.abs(value - multiple * x[j]) <= 1e-5 * Math.abs(afters[k][j]) + 1e-8 * Math.abs(multiple),
    );
    const sum = `${vector(before)} + ${figures(Math.abs(multiple))} × (${signed(Math.sign(multiple))}) × ${vector(x)} ${equals(...before, multiple, ...x, ...afters[k])} `;
    return [
      [
        sheet.hasTwoClasses ? "Update" : sheet.sent.classes[k].name,
        `${weightsName(sheet)} ← ${isMultiple ? sum : ""}${vector(afters[k])}`,
      ],
    ];
  });
  return lines.length ? lines : [["Update", "none"]];
}

/** @param {Sheet} sheet @param {Step} step */
function gradientLines(sheet, step) {
  const { formula, etas, batchSize, penalty, explainsUpdates } = /** @type {NonNullable<Sheet["sent"]["gradient"]>} */ (
    sheet.sent.gradient
  );
  const [{ factor, before, after, count }, x] = [sheet.gradient(step), sheet.input(step.example)];
  const cost = sheet.worked.model.classCosts?.[step.actual];
  const filled = (/** @type {string} */ y, /** @type {string} */ s, /** @type {string} */ times) =>
    (cost ? `${times} × (${formula})` : formula).replaceAll("{y}", y).replaceAll("{s}", s);
  const eta = etas[step.state - 1];
  let update = batchSize ? "when the batch is full" : `after the last of the ${sheet.sent.sizes[0]} examples`;
  if (step.isUpdate) {
    const [[old], [now], rate] = [
      sheet.weights(step.earlier),
      sheet.weights(step.state),
      (eta * penalty.strength) / sheet.sent.sizes[0],
    ];
    const penalised = old.map((weight, j) => (j || penalty.has_bias || !sheet.sent.hasBias ? weight : 0));
    const shrunk =
      penalty.kind === "l2"
        ? ` − ${figures(rate)} × ${vector(penalised)}`
        : `, with each weight then ${figures(rate)} nearer to 0,`;
    update = `${weightsName(sheet)} ← ${vector(old)} + ${figures(eta)} × ${vector(after)} / ${count}${rate ? shrunk : ""} ${equals(...old, eta, rate, ...after, ...now)} ${vector(now)}`;
    if (!explainsUpdates) update = `${weightsName(sheet)} ← ${vector(now)}`;
  }
  return [
    [
      "Factor",
      formula
        ? `${filled("y", "s", "class weight")} = ${filled(bracketed(step.y), bracketed(step.scores[0]), figures(cost ?? 1))} ${equals(step.scores[0], factor, cost ?? 1)} ${figures(factor)}`
        : figures(factor),
    ],
    ...(formula && sheet.worked.model.shows.includes("probability") ? [sigmoidLine(step, factor / (cost ?? 1))] : []),
    [
      "Sum",
      `${vector(before)} + ${bracketed(factor)} × ${vector(x)} ${equals(...before, factor, ...x, ...after)} ${vector(after)}`,
    ],
    ...(step.isUpdate ? scheduleLines(sheet, step.state) : []),
    ["Update", update],
  ];
}

/** @param {Sheet} sheet @param {number} update */
function scheduleLines({ sent: { gradient } }, update) {
  if (!gradient || gradient.schedule === "constant") return [];
  const [{ eta, etas }, root] = [gradient, gradient.schedule === "inverse" ? "" : "√"];
  const now = etas[update - 1];
  return [["Rate", `η/${root}t = ${figures(eta)} / ${root}${update} ${equals(eta, now)} ${figures(now)}`]];
}

/** Many books write the labels as 0 and 1. The factor is then the label less the probability.
 * @param {Step} step @param {number} factor */
function sigmoidLine({ actual }, factor) {
  const probability = actual - factor;
  const sign = equals(probability, factor);
  return [
    "With σ",
    `σ(s) ${sign} ${figures(probability)}, and with y as 0 or 1, (y − σ)·x = (${actual} − ${figures(probability)})·x ${sign} ${figures(factor)}·x`,
  ];
}

/** @param {Sheet} sheet @param {NonNullable<Step["pocket"]>} pocket */
function pocketDecision({ worked }, { isChecked, found, before, after }) {
  const errors = (/** @type {number} */ count) =>
    worked.model.weightedErrors ? `${figures(count)} weighted errors` : countOf(count, "error");
  if (!isChecked) return `doesn't check now, and keeps its weights, with ${errors(before)}`;
  return after < before
    ? `the weights make ${errors(found)}, fewer than its ${figures(before)}: it takes a copy`
    : `the weights make ${errors(found)}, not fewer than its ${figures(before)}: it keeps its own`;
}

/** The steps up to `last`, as many of them as `most`. A table that `isSaved` has room for many classes' weights.
 * @param {Sheet} sheet @param {number} last @param {number} most
 * @returns {Table & { updates: boolean[] }} */
export function stepsTable(sheet, last, most, isSaved = false) {
  const { hasTwoClasses, pocket, sent } = sheet;
  const isKernel = Boolean(sheet.worked.remembered);
  const written = (/** @type {number[]} */ weights) =>
    isKernel ? String(weights.slice(Number(sent.hasBias)).filter(Boolean).length) : vector(weights);
  const outcome = (/** @type {number} */ state, /** @type {number | undefined} */ kept) =>
    [
      hasTwoClasses || isSaved ? sheet.weights(state).map(written) : [],
      String(sheet.worked.errors[0][state]),
      pocket ? [figures(kept ?? 0)] : [],
    ].flat();
  const line = (/** @type {Step} */ step) => {
    const scored = hasTwoClasses
      ? [signed(step.y), figures(step.scores[0])]
      : [sent.classes[step.actual].name, vector(step.scores)];
    const repeats = sent.cycle?.[0] === step.number ? `; repeats from step ${whole(sent.cycle[1] + 1)}` : "";
    const told = `${step.isWrong ? "misclassified" : "correct"}${repeats}`;
    return [
      ...[step.number, step.epoch, sheet.examples.numbers[step.example]].map(String),
      vector(step.x),
      ...scored,
      told,
      ...outcome(step.state, step.pocket?.after),
    ];
  };
  const steps = Array.from({ length: Math.min(last, most) }, (_, k) => sheet.step(Math.max(0, last - most) + k + 1));
  const start = last <= most ? [["start", ...Array(6).fill(""), ...outcome(0, pocket?.errors[0])]] : [];
  const after = isKernel ? "remembered" : `${weightsName(sheet)} after`;
  const titles = hasTwoClasses
    ? ["y", "score", "verdict", after]
    : ["actual", "scores", "verdict", ...(isSaved ? sent.classes.map(({ name }) => `${name}: ${after}`) : [])];
  return {
    head: [
      "step",
      "epoch",
      "example",
      "x",
      ...titles,
      "errors",
      ...(pocket ? [`pocket's ${sheet.worked.model.weightedErrors ? "weighted " : ""}errors`] : []),
    ],
    rows: [...start, ...steps.map(line)],
    updates: [...start.map(() => false), ...steps.map(({ isUpdate }) => isUpdate)],
    caption: "",
    look: "grid",
  };
}
