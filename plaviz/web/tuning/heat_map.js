// @ts-check
// A grid of two settings: each pair's validation error, as a shade and a number.
/** @import { Frame, PackedTuning, Pair, Shape, Theme } from "../types" */
import { marker, toPixels } from "../drawing/shapes.js";
import { LETTER_WIDTH } from "../drawing/stage.js";

const DEEPEST_SHADE = 0.6; // the numbers on it must stay readable
const CELL_TEXT_SIZE = 14;

/** The lower the error, the deeper the shade. The root tells those near the lowest apart.
 * @param {Pair[]} cells @param {PackedTuning["curves"][0]} curve @param {number} at the pair under the pointer
 * @param {Frame} frame @param {Theme} theme @returns {Shape[]} */
export function heatMap(cells, { validation, colour, chosen }, at, frame, { ink, paper, scale }) {
  const known = validation.filter((error) => error !== null);
  const [lowest, highest, size] = [Math.min(...known), Math.max(...known), CELL_TEXT_SIZE * scale];
  const [width, height] = [frame.width / (frame.across[1] + 0.5), frame.height / (frame.up[1] + 0.5)];
  const cornerOf = (/** @type {number} */ k) => toPixels(frame, cells[k][0] - 0.5, cells[k][1] + 0.5);
  const outline = (/** @type {number} */ k) => `M${cornerOf(k).join(" ")}h${width}v${height}h${-width}z`;
  const letters = height < 1.2 * size ? 0 : width / (LETTER_WIDTH * size) - 0.5;
  const written = (/** @type {number | null} */ error) => error?.toFixed(letters < 4 ? 0 : 1) ?? "–";
  const [left, top] = cornerOf(chosen);
  return [
    ...validation.map((error, k) => ({
      path: outline(k),
      fill: colour,
      opacity: error === null ? 0 : DEEPEST_SHADE * (1 - 0.95 * Math.sqrt((error - lowest) / (highest - lowest || 1))),
    })),
    { path: validation.map((_, k) => outline(k)).join(""), stroke: paper, width: 1 },
    ...(letters < 2 ? [] : validation).map((error, k) => {
      const [x, y] = toPixels(frame, ...cells[k]);
      const look = { align: /** @type {const} */ ("center"), size, fill: ink, bold: k === chosen };
      return { text: written(error), at: /** @type {Pair} */ ([x, y + 0.35 * size]), ...look };
    }),
    { path: outline(at), stroke: ink, width: 3 * scale },
    { path: marker("star", left + 3 * scale, top + 3 * scale, 7 * scale), fill: ink, stroke: paper, width: scale },
  ];
}
