// @ts-check
// Where a flat panel has each example. With many features each class has a row, in which the examples pile up by their
// distance to the boundary: a histogram that is made of the examples themselves.
/** @import { Numbers, Pair, Panel, Places, Shape, Verdicts } from "../types" */
import { whole } from "../drawing/numbers.js";
import { isInside, toPixels } from "../drawing/shapes.js";
import { markerRadius } from "./example_marks.js";

const ROW_HEIGHT = 0.92;
const PEAK = 4; // the highest pile that has its full room, as a multiple of the mean one
const ROOMY_ZONE_PIXELS = 150;

/** @param {Panel} panel @param {Numbers[]} weights @param {number} state @param {Verdicts} verdicts @returns {Places} */
export function placesOf(panel, weights, state, verdicts) {
  const { payload, frame, history } = panel;
  const [{ examples }, count, isDistance] = [history, verdicts.drawn.length, payload.projection.kind === "distance"];
  const lengths = (isDistance ? weights : []).map((_, k) =>
    weights.map((_, other) => history.lengthOf(state, weights, k, weights.length > 1 ? other : undefined)),
  );
  /** One beyond the window of distances stays at its edge, which keeps its side. @param {number} example
   * @returns {Pair} */
  const locate = (example) => {
    if (!isDistance) return toPixels(frame, examples.across[example], examples.up[example]);
    const [{ lead, rival }, k] = [verdicts.of(example), examples.classes[example]];
    const [x, y] = toPixels(frame, lead / ((weights.length > 1 ? lengths[k][rival] : lengths[0][0]) || 1), k);
    return [panel.isZoomed ? x : Math.min(Math.max(x, frame.left + 1), frame.left + frame.width - 1), y];
  };
  const pixels = new Float64Array(2 * count);
  let outside = 0;
  for (let example = 0; example < count; example++) {
    const place = locate(example);
    pixels.set(place, 2 * example);
    outside += Number(!isInside(frame, place));
  }
  if (isDistance) pileUp(panel, pixels);
  return { pixels, outside, of: (k) => (k < count ? [pixels[2 * k], pixels[2 * k + 1]] : locate(k)) };
}

/** All piles have one scale, whatever the weights. Only one that would leave its row is squeezed.
 * @param {Panel} panel @param {Float64Array} pixels at the middle of their rows, and changed in place */
function pileUp(panel, pixels) {
  const { payload, frame, history } = panel;
  const [{ classes }, diameter] = [history.examples, 2 * markerRadius(panel)];
  const [zero, rowPixels] = [toPixels(frame, 0, 0)[0], frame.height / payload.classes.length];
  const room = Math.max(1, ROW_HEIGHT * rowPixels - diameter);
  const sizes = payload.classes.map(() => 0);
  /** @type {Map<number, number[]>} */
  const piles = new Map();
  for (let example = 0; example < pixels.length / 2; example++) {
    const key = Math.floor((pixels[2 * example] - zero) / diameter) * sizes.length + classes[example];
    sizes[classes[example]]++;
    (piles.get(key) ?? piles.set(key, []).get(key))?.push(example);
  }
  const step = Math.min(diameter, room / ((PEAK * Math.max(...sizes) * diameter) / frame.width));
  for (const pile of piles.values()) {
    const own = Math.min(step, room / pile.length);
    for (const [height, example] of pile.entries()) pixels[2 * example + 1] += room / 2 - height * own;
  }
}

/** With two classes in rows, two of the four quarters hold the errors. Each says how many.
 * @param {Panel} panel @param {Verdicts} verdicts @returns {Shape[]} */
export function errorZones({ payload, theme, frame, history }, verdicts) {
  const { projection, classes, sizes } = payload;
  if (projection.kind !== "distance") return [];
  const { ink, paper, scale } = theme;
  const rows = classes.slice(1).map((_, k) => `M${frame.left} ${toPixels(frame, 0, k + 0.5)[1]}h${frame.width}`);
  /** @type {Shape[]} */
  const shapes = [{ path: rows.join(""), stroke: ink, width: 1, opacity: 0.25 }];
  if (!verdicts.areShown || classes.length > 2) return shapes;
  const { examples } = history;
  return shapes.concat(
    classes.flatMap((_, k) => {
      const [zero, top] = toPixels(frame, 0, k + 0.5);
      const [edge, counts] = [k ? frame.left : frame.left + frame.width, [0, 0]];
      for (const [example, { isWrong }] of verdicts.drawn.entries())
        if (isWrong && examples.classes[example] === k) counts[examples.inTest[example]]++;
      const isRoomy = Math.abs(edge - zero) > ROOMY_ZONE_PIXELS * scale;
      const lines = [`${whole(counts[0])}${isRoomy ? " misclassified" : ""}`];
      if (sizes[1]) lines.push(`${isRoomy ? "and" : "+"} ${whole(counts[1])} test`);
      const texts = verdicts.drawn.length < sizes[0] + sizes[1] ? ["misclassified"] : lines;
      return texts.map((text, line) => ({
        text,
        at: /** @type {Pair} */ ([edge + (k ? 10 : -10) * scale, top + (line + 1.1) * 18 * scale]),
        align: /** @type {Shape["align"]} */ (k ? "left" : "right"),
        size: (line ? 15 : 16) * scale,
        bold: !line,
        fill: ink,
        stroke: paper,
        width: 3,
      }));
    }),
  );
}
