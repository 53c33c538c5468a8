// @ts-check
// How one example's score comes about, and what it costs, as shapes.
/** @import { Frame, Pair, PackedSheet, Shape, Theme } from "../types" */
/** @import { Sheet, Step } from "./sheet.js" */
import { figures, signed } from "../drawing/numbers.js";
import { circle, marker, polyline, square, toPixels } from "../drawing/shapes.js";
import { LETTER_WIDTH } from "../drawing/stage.js";
import { unpack } from "../player/replay.js";

const NEUTRAL = "#848a94";

/** @param {Theme} theme @returns {(text: string, at: Pair, look?: Shape) => Shape} centred on its point */
const lettering =
  ({ ink, scale }) =>
  (text, [x, y], { size = 15, ...look } = {}) => ({
    text,
    at: [x, y + 0.35 * size * scale],
    size: size * scale,
    align: "center",
    fill: ink,
    ...look,
  });

/** @param {string} name @param {number} most */
const shortened = (name, most) => (name.length > most ? `${name.slice(0, most - 1)}…` : name);

/** A node has room for six figures. A far example's K needs more, and the board has them. @param {number} input */
const nodeText = (input) => (input && Math.abs(input) < 1e-4 ? "≈ 0" : figures(input));

/** The inputs on the left, each with its name above its weight; then their sum, and its sign.
 * @param {Sheet} sheet @param {Step} step @param {boolean} isRevealed @param {Pair} size @param {Theme} theme
 * @returns {Shape[]} */
export function neuron(sheet, step, isRevealed, [width, height], theme) {
  const [{ hasBias, classes }, { scale, paper }, label] = [sheet.sent, theme, lettering(theme)];
  const terms = [
    ...(hasBias ? [{ name: "bias", input: 1, weight: sheet.weights(step.earlier)[0][0] }] : []),
    ...sheet.terms(step),
  ];
  const [pitch, middle, wire] = [
    Math.min(height / terms.length, 110 * scale),
    height / 2,
    { stroke: NEUTRAL, width: 2 * scale },
  ];
  const [radius, node] = [Math.min(30 * scale, pitch / 2 - 2), { ...wire, fill: paper }];
  const [inputX, signX] = [34 * scale, width - 34 * scale];
  const sumX = signX - Math.max(80 * scale, 0.2 * width);
  const bendX = Math.max(sumX - 0.16 * width - 20 * scale, Math.min(sumX - 44 * scale, inputX + 150 * scale));
  const shapes = terms.flatMap(({ name, input, weight }, j) => {
    const [y, textX] = [middle + (j - (terms.length - 1) / 2) * pitch, inputX + 36 * scale];
    const box = `M${inputX - 30 * scale + radius} ${y - radius}h${60 * scale - 2 * radius}a${radius} ${radius} 0 0 1 0 ${2 * radius}h${2 * radius - 60 * scale}a${radius} ${radius} 0 0 1 0 ${-2 * radius}z`;
    return [
      {
        path: polyline([
          [inputX, y],
          [bendX, y],
          [sumX, middle],
        ]),
        ...wire,
      },
      { path: box, ...node },
      label(nodeText(input), [inputX, y]),
      label(`× ${figures(weight)}`, [textX, y - 11 * scale], { align: "left", bold: true, size: 17 }),
      label(
        shortened(name, Math.floor((sumX - 40 * scale - textX) / (15 * scale * LETTER_WIDTH))),
        [textX, y + 11 * scale],
        { align: "left" },
      ),
    ];
  });
  const answer = Math.sign(step.scores[0]) || sheet.worked.model.tieClass;
  const [across, up] = [20 * scale, 14 * scale];
  shapes.push(
    { path: `M${sumX} ${middle}H${signX}`, ...wire },
    { path: circle(sumX, middle, 38 * scale) + square(signX, middle, 30 * scale), ...node },
    { path: `M${signX - across} ${middle + up}H${signX}V${middle - up}h${across}`, ...wire },
    label("score", [sumX, middle - 52 * scale], { stroke: paper, width: 5 }),
    label(isRevealed ? figures(step.scores[0]) : "?", [sumX, middle], { bold: true, size: 17 }),
    label("sign", [signX, middle - 52 * scale]),
    label(!isRevealed ? "?" : answer ? signed(answer) : "a tie", [signX, middle + 52 * scale], {
      bold: true,
      size: 24,
    }),
  );
  const dot = circle(signX + 0.6 * across * Math.sign(step.scores[0]), middle - up * answer, 6 * scale);
  return isRevealed ? [...shapes, { path: dot, fill: answer ? classes[Number(answer > 0)].colour : NEUTRAL }] : shapes;
}

/** With many classes, each one's score as a bar.
 * @param {Sheet} sheet @param {Step} step @param {boolean} isRevealed @param {Pair} size @param {Theme} theme
 * @returns {Shape[]} */
export function classScores({ sent: { classes } }, step, isRevealed, [width, height], theme) {
  const [{ scale }, label] = [theme, lettering(theme)];
  const scores = isRevealed ? step.scores : step.scores.map(() => 0);
  const [pitch, zero] = [(height - 28 * scale) / classes.length, width / 2];
  const [unit, thickness] = [
    (zero - 62 * scale) / (Math.max(...scores.map(Math.abs)) || 1),
    Math.min(0.7 * pitch, 44 * scale),
  ];
  const shapes = classes.flatMap(({ name, colour }, k) => {
    const [y, length, isNegative] = [(k + 0.5) * pitch, scores[k] * unit, scores[k] < 0];
    const gap = (isNegative ? -7 : 7) * scale;
    return [
      { path: `M${zero} ${y - thickness / 2}h${length}v${thickness}H${zero}z`, fill: colour },
      label(isRevealed ? figures(scores[k]) : "?", [zero + length + gap, y], {
        align: isNegative ? "right" : "left",
        bold: true,
      }),
      label(`${shortened(name, 14)}${k === step.actual ? " (actual)" : ""}`, [zero - gap, y], {
        align: isNegative ? "left" : "right",
      }),
    ];
  });
  return [
    ...shapes,
    { path: `M${zero} 0v${height - 28 * scale}`, stroke: NEUTRAL, width: 1.5 },
    label("score: the highest wins", [zero, height - 12 * scale]),
  ];
}

/** Each kind of loss against y·s, with this example's marked. @param {NonNullable<PackedSheet["losses"]>} losses
 * @param {Step} step @param {boolean} isRevealed */
export function lossChart({ grid, kinds, reach }, { number, y, scores }, isRevealed) {
  const [margin, margins] = [isRevealed ? y * scores[0] : 0, unpack(grid)];
  const costs = kinds.map(({ atSteps }) => (isRevealed ? unpack(atSteps)[number - 1] : 0));
  const top = 1.1 * (reach + 1);
  // The axes are the same at every step, so a far example is marked at their edge.
  const across = Math.min(Math.max(margin, -0.99 * reach), 0.99 * reach);
  return {
    /** @type {{ across: Pair, up: Pair }} */
    window: { across: [-reach, reach], up: [-0.03 * top, top] },
    keys: kinds.map(({ name, colour }, k) => ({ label: `${name}: ${isRevealed ? figures(costs[k]) : "?"}`, colour })),
    /** @param {Frame} frame @param {Theme} theme @returns {Shape[]} */
    shapes: (frame, { scale, ink }) => [
      ...kinds.flatMap(({ curve, colour }, k) => {
        const points = Array.from(unpack(curve), (cost, i) => [margins[i], cost]).filter(
          ([x]) => Math.abs(x) < 1.5 * reach,
        );
        const [place, isBeyond] = [toPixels(frame, across, Math.min(costs[k], 0.97 * top)), costs[k] > 0.97 * top];
        const dot = { path: marker(isBeyond ? "triangle-up" : "circle", ...place, 6.5 * scale), fill: colour };
        return [
          { path: polyline(points.map(([x, cost]) => toPixels(frame, x, cost))), stroke: colour, width: 3 * scale },
          ...(isRevealed ? [dot] : []),
        ];
      }),
      ...(isRevealed
        ? [
            {
              path: `M${toPixels(frame, across, 0)[0]} ${frame.top}v${frame.height}`,
              stroke: ink,
              width: 1.5 * scale,
              dash: [3, 4],
            },
          ]
        : []),
    ],
  };
}
