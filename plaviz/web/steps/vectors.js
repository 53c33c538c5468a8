// @ts-check
// An update as a sum of vectors: w, η·y·x and the new w, all from the origin.
/** @import { Frame, Pair, Shape, Theme } from "../types" */
/** @import { Sheet, Step } from "./sheet.js" */
import { vector } from "../drawing/numbers.js";
import { arrow, polyline, toPixels } from "../drawing/shapes.js";
import { figureWith, rangeOf } from "../explainers/parts.js";
import { strokeKey } from "../player/legend.js";

const OLD_COLOUR = "#848a94";

/** @param {Sheet} sheet @param {Step} step @param {boolean} isRevealed */
export function updateVectors(sheet, step, isRevealed) {
  const [before, after] = [step.earlier, step.state].map(
    (state) => /** @type {Pair} */ (sheet.weights(state)[0].slice(-2)),
  );
  const [{ classes, vectors }, { colour }, isUpdate] = [sheet.sent, sheet.worked.model, isRevealed && step.isUpdate];
  const change = /** @type {Pair} */ (after.map((weight, j) => weight - before[j]));
  const own = classes[step.actual].colour;
  const arrows = isUpdate
    ? [
        { name: "w", tip: before, colour: OLD_COLOUR },
        { name: "η·y·x", tip: change, colour: own },
        { name: "new w", tip: after, colour },
      ]
    : [
        { name: "w", tip: before, colour },
        { name: "x", tip: /** @type {Pair} */ (step.x), colour: own },
      ];
  const reach = Math.max(...arrows.map(({ tip }) => Math.hypot(...tip))) / 6;
  const [across, up] = [0, 1].map((j) => rangeOf([-reach, reach, ...arrows.map(({ tip }) => tip[j])], 0.16));
  const [{ frame, titles }, zero] = [
    /** @type {NonNullable<typeof vectors>} */ (vectors),
    { zeroline: true, zerolinecolor: OLD_COLOUR },
  ];
  return {
    figure: figureWith(frame, [titles[0], across, zero], [titles[1], up, zero]),
    keys: arrows.map(({ name, tip, colour }) => strokeKey(`${name} ${vector(tip)}`, colour)),
    /** @param {Frame} plot @param {Theme} theme @returns {Shape[]} */
    shapes(plot, { scale, ink, paper }) {
      const [origin, at] = [toPixels(plot, 0, 0), (/** @type {Pair} */ point) => toPixels(plot, ...point)];
      const sides = isUpdate
        ? [{ path: polyline([at(before), at(after), at(change)]), stroke: ink, width: 1.2 * scale, dash: [4, 4] }]
        : [];
      const drawn = arrows
        .filter(({ tip }) => tip.some(Boolean))
        .flatMap(({ name, tip, colour }, k, all) => {
          const [[x, y], length] = [at(tip), Math.hypot(...tip)];
          const isCovered = all
            .slice(k + 1)
            .some((other) => Math.hypot(at(other.tip)[0] - x, at(other.tip)[1] - y) < 20 * scale);
          const place = /** @type {Pair} */ ([
            x + (24 * scale * tip[0]) / length,
            y - (15 * scale * tip[1]) / length + (isCovered ? 24 : 5) * scale,
          ]);
          return [
            { path: arrow(origin, [x, y], 12 * scale), stroke: colour, width: (isCovered ? 7 : 3.5) * scale },
            {
              text: name,
              at: place,
              align: /** @type {const} */ ("center"),
              size: 16 * scale,
              bold: true,
              fill: ink,
              stroke: paper,
              width: 4,
            },
          ];
        });
      return [...sides, ...drawn];
    },
  };
}
