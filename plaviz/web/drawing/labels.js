// @ts-check
// Labels on a figure: each goes beside its thing, where it hides the least.
/** @import { Frame, Pair, Shape, Theme } from "../types" */
import { isInside, polyline } from "./shapes.js";
import { LETTER_WIDTH } from "./stage.js";

const LABEL_SIZE = 15;
const MAX_ANCHORS = 12;
const MAX_OBSTACLES = 400;
const DIRECTIONS = Array.from({ length: 12 }, (_, k) => [Math.cos((k * Math.PI) / 6), Math.sin((k * Math.PI) / 6)]);
const LEADER_LENGTHS = [2, 22, 48, 80];
const PIXELS_FOR_AN_OBSTACLE = 30; // a leader this much longer is as bad as hiding one

/** @typedef {{ x: number, y: number, halfWidth: number, halfHeight: number }} LabelBox */

/** @template T @param {T[]} all @param {number} most */
const evenlyFrom = (all, most) => all.filter((_, k) => k % Math.ceil(all.length / most) === 0);

/** Some points on a path of straight pieces, as contour.js traces them. @param {string} path @returns {Pair[]} */
export function pointsAlong(path, most = MAX_ANCHORS) {
  const pieces = evenlyFrom(path.split("M").slice(1), most).map((piece) => piece.split(/[L ]/).map(Number));
  const each = Math.ceil(most / pieces.length);
  return pieces.flatMap(([x1, y1, x2, y2]) =>
    Array.from({ length: each }, (_, k) => {
      const share = (k + 0.5) / each;
      return /** @type {Pair} */ ([x1 + share * (x2 - x1), y1 + share * (y2 - y1)]);
    }),
  );
}

/** @param {string} text @param {number} size @param {Pair} middle @returns {LabelBox} */
const labelBox = (text, size, [x, y]) => ({
  x,
  y,
  halfWidth: (LETTER_WIDTH * size * text.length) / 2 + 3,
  halfHeight: 0.65 * size,
});

/** @param {LabelBox} one @param {LabelBox} other */
const boxesOverlap = (one, other) =>
  Math.abs(one.x - other.x) < one.halfWidth + other.halfWidth &&
  Math.abs(one.y - other.y) < one.halfHeight + other.halfHeight;

/** A label may stand at any of its `anchors`, and keeps its `reach` from that. One that finds no room is left out.
 * @param {{ text: string, anchors: Pair[], reach: number, bold?: boolean }[]} labels
 * @param {Float64Array} pixels of the examples, as x, y, x, y @param {Shape[]} drawn whose texts and lines stay clear
 * @param {Frame} frame @param {Theme} theme @returns {Shape[]} */
export function placeLabels(labels, pixels, drawn, frame, { scale, ink, paper }) {
  if (!labels.length) return [];
  const [size, room] = [LABEL_SIZE * scale, 5 * scale];
  const examples = Array.from({ length: pixels.length / 2 }, (_, k) => [pixels[2 * k], pixels[2 * k + 1]]);
  const lines = drawn.flatMap(({ isLine, path = "" }) => (isLine ? pointsAlong(path, 40) : []));
  const obstacles = [...evenlyFrom(examples, MAX_OBSTACLES), ...lines];
  const taken = drawn.flatMap(({ text, at, size = 0, align = "left" }) => {
    if (!text || !at) return [];
    const box = labelBox(text, size, [at[0], at[1] - 0.35 * size]);
    return [{ ...box, x: box.x + { left: 1, center: 0, right: -1 }[align] * box.halfWidth }];
  });
  const fits = (/** @type {LabelBox} */ box) =>
    [-1, 1].every((side) => isInside(frame, [box.x + side * box.halfWidth, box.y + side * box.halfHeight])) &&
    !taken.some((other) => boxesOverlap(box, other));
  const hiddenBy = (/** @type {LabelBox} */ box) =>
    obstacles.filter(([x, y]) => boxesOverlap(box, { x, y, halfWidth: room, halfHeight: room })).length;

  return labels.flatMap(({ text, anchors, reach, bold }) => {
    const { halfWidth, halfHeight } = labelBox(text, size, [0, 0]);
    let best = { cost: Number.POSITIVE_INFINITY, box: labelBox("", 0, [0, 0]), leader: /** @type {Pair[]} */ ([]) };
    const inView = anchors.filter((anchor) => isInside(frame, anchor));
    for (const length of LEADER_LENGTHS) {
      for (const [x, y] of best.cost > length / PIXELS_FOR_AN_OBSTACLE ? evenlyFrom(inView, MAX_ANCHORS) : []) {
        for (const [dx, dy] of DIRECTIONS) {
          const leader = [reach, reach + length * scale].map(
            (far) => /** @type {Pair} */ ([x + far * dx, y + far * dy]),
          );
          const toEdge = Math.max(Math.abs(dx), Math.abs(dy));
          const box = labelBox(text, size, [
            leader[1][0] + (halfWidth * dx) / toEdge,
            leader[1][1] + (halfHeight * dy) / toEdge,
          ]);
          const cost = fits(box) ? hiddenBy(box) + length / PIXELS_FOR_AN_OBSTACLE : Number.POSITIVE_INFINITY;
          if (cost < best.cost) best = { cost, box, leader };
        }
      }
    }
    if (!best.leader.length) return [];
    taken.push(best.box);
    const at = /** @type {Pair} */ ([best.box.x, best.box.y + 0.35 * size]);
    return /** @type {Shape[]} */ ([
      { path: polyline(best.leader), stroke: ink, width: scale },
      { text, at, align: "center", size, bold, fill: ink, stroke: paper, width: 3 },
    ]);
  });
}

/** Of several curves, each is named where it is furthest from the others.
 * @param {{ text: string, points: Pair[] }[]} curves @param {Frame} frame @param {Theme} theme */
export function curveNames(curves, frame, theme) {
  const labels = (curves.length > 1 ? curves : []).map(({ text, points }) => {
    const others = curves.flatMap((other) => (other.points === points ? [] : other.points));
    const clearance = (/** @type {Pair} */ [x, y]) => Math.min(...others.map(([a, b]) => Math.hypot(a - x, b - y)));
    const anchors = points.toSorted((a, b) => clearance(b) - clearance(a)).slice(0, MAX_ANCHORS);
    return { text, anchors, reach: 3 * theme.scale };
  });
  return placeLabels(labels, Float64Array.from(curves.flatMap(({ points }) => points.flat())), [], frame, theme);
}
