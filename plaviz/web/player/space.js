// @ts-check
// A panel in three dimensions: the examples in a box, and the decision boundary as a plane through it.
// With more than three features, the height is their mix along the weights. So the plane is still the true boundary.
/** @import { Frame, Numbers, Pair, Panel, Payload, Places, Shape } from "../types" */
import { featuresAt } from "../drawing/contour.js";
import { figures, roundAbove } from "../drawing/numbers.js";
import { polyline } from "../drawing/shapes.js";
import { LETTER_WIDTH } from "../drawing/stage.js";
import { edgesOf } from "./boundary.js";
import { unpack } from "./replay.js";

/** The camera's angles around the box and above its floor, in degrees. @type {Pair} */
export const USUAL_TURN = [32, 14];
const BOX_HEIGHT = 0.8; // of its width
const BOX_PADDING = 0.08;
const MAX_STALKS = 20;
const SURFACE_LINES = 8;
const SURFACE_POINTS = 32;
const FLOOR_PIXELS = 240;

/** A place in the box, from −1 to 1 along each axis. @typedef {number[]} Spot */

/** @type {Spot[]} */
const CORNERS = [0, 1, 2, 3, 4, 5, 6, 7].map((k) => [0, 1, 2].map((axis) => ((k >> axis) & 1 ? 1 : -1)));
const BOX_EDGES = CORNERS.flatMap((from) =>
  [0, 1, 2].flatMap((axis) => (from[axis] < 0 ? [{ axis, from, to: from.with(axis, 1) }] : [])),
);

/** @param {ArrayLike<number>} a @param {ArrayLike<number>} b */
const dotOf = (a, b) => Array.from(a).reduce((sum, value, j) => sum + value * b[j], 0);

/** The direction, of length 1, in which the features after the first two are mixed. @param {number[]} weights theirs */
export function mixOf(weights) {
  const along = weights.some(Boolean) ? weights : weights.map(() => 1);
  const length = Math.hypot(...along) * (along.reduce((sum, weight) => sum + weight) < 0 ? -1 : 1);
  return along.map((weight) => weight / length);
}

/** The corners of the polygon in which a plane cuts the box, in no order. @param {(spot: Spot) => number} scoreAt */
export function cutOfBox(scoreAt) {
  return BOX_EDGES.flatMap(({ axis, from, to }) => {
    const [start, end] = [scoreAt(from), scoreAt(to)];
    return start > 0 === end > 0 ? [] : [from.with(axis, -1 + (2 * start) / (start - end))];
  });
}

/** @param {Frame} frame @param {number} scale @param {Pair} turn */
function cameraOf({ left, top, width, height }, scale, turn) {
  const [around, above] = turn.map((degrees) => (degrees * Math.PI) / 180);
  const [sin, cos] = [Math.sin(around), Math.cos(around)];
  const right = [cos, sin, 0];
  const up = [-sin * Math.sin(above), cos * Math.sin(above), BOX_HEIGHT * Math.cos(above)];
  // It fits at any angle around, so the picture keeps its size while it is turned.
  const halfHeight = Math.SQRT2 * Math.abs(Math.sin(above)) + BOX_HEIGHT * Math.cos(above);
  const unit = Math.max(1, Math.min((width / 2 - 34 * scale) / Math.SQRT2, (height / 2 - 24 * scale) / halfHeight));
  const middle = [left + width / 2 + 12 * scale, top + height / 2 - 4 * scale];
  return {
    /** @param {Spot} spot @returns {Pair} */
    pixelOf: (spot) => [middle[0] + unit * dotOf(right, spot), middle[1] - unit * dotOf(up, spot)],
    towards: [sin * Math.cos(above), -cos * Math.cos(above), Math.sin(above) / BOX_HEIGHT],
  };
}

/** @param {Panel} panel @param {Numbers | null} weights none while they are secret @param {Pair} turn */
export function spaceOf(panel, weights, turn) {
  const { payload, theme, frame, history } = panel;
  const [{ examples, model, scoring }, { scale, ink }] = [history, theme];
  const [bias, w1, w2, ...further] = weights ?? Array(examples.width + 1).fill(0);
  const mix = mixOf(further);
  const coordinatesOf = (/** @type {number[]} */ [x1, x2, ...more]) => [x1, x2, dotOf(mix, more)];
  const all = Array.from(examples.classes, (_, example) => coordinatesOf([...examples.of(example)]));
  const drawn = all.slice(0, examples.packed.drawn);
  const ranges = [0, 1, 2].map((j) => {
    const [low, high] = [Math.min, Math.max].map((extreme) => extreme(...drawn.map((each) => each[j])));
    return { middle: (low + high) / 2, half: (0.5 + BOX_PADDING) * (high - low || 1) };
  });
  const spotOf = (/** @type {number[]} */ values) => ranges.map(({ middle, half }, j) => (values[j] - middle) / half);
  const valueAt = (/** @type {number} */ j, /** @type {number} */ along) => ranges[j].middle + along * ranges[j].half;
  const slopes = [w1, w2, dotOf(mix, further)];
  const scoreAt = (/** @type {Spot} */ spot) =>
    spot.reduce((sum, along, j) => sum + slopes[j] * valueAt(j, along), bias);

  const camera = cameraOf(frame, scale, turn);
  const lineThrough = (/** @type {Spot[]} */ ...spots) => polyline(spots.map(camera.pixelOf));
  const spots = all.map(spotOf);
  const pixels = Float64Array.from(spots.slice(0, drawn.length).flatMap(camera.pixelOf));
  const facing = slopes.reduce((sum, slope, j) => sum + slope * ranges[j].half * camera.towards[j], 0);
  const polygon = cutOfBox(scoreAt).map(camera.pixelOf);
  const [x, y] = [0, 1].map((j) => polygon.reduce((sum, pixel) => sum + pixel[j], 0) / polygon.length);
  const angleOf = (/** @type {Pair} */ pixel) => Math.atan2(pixel[1] - y, pixel[0] - x);
  const plane = polygon.length ? `${polyline(polygon.toSorted((a, b) => angleOf(a) - angleOf(b)))}z` : "";

  const box = boxShapes(panel, camera, boxAxes(/** @type {Payload} */ (payload), mix), ranges);
  /** @type {Shape[]} */
  const shapes = [
    { path: plane, fill: model.colour, opacity: 0.3 },
    { path: plane, stroke: model.colour, width: 2.5 * scale },
  ];
  if (drawn.length <= MAX_STALKS) {
    const stalks = spots.map((spot) => lineThrough(spot, spot.with(2, -1)));
    box.push({ path: stalks.join(""), stroke: ink, width: scale, opacity: 0.6, dash: [2, 3] });
  }
  if (payload.projection.kind === "plane" && scoring.slopes.length === 2) {
    /** The place on the surface that all lifted examples lie on. @param {number} a @param {number} b */
    const lifted = (a, b) => spotOf(coordinatesOf(featuresAt(scoring, valueAt(0, a), valueAt(1, b))));
    box.push({
      path: surfaceLines(lifted)
        .map((line) => lineThrough(...line))
        .join(""),
      stroke: ink,
      width: 1,
      opacity: 0.22,
    });
    const [across, up] = [0, 1].map(
      (j) => /** @type {Pair} */ ([-1, 1].map((end) => (valueAt(j, end) - scoring.offsets[j]) / scoring.slopes[j])),
    );
    const floor = { left: 0, top: 0, width: FLOOR_PIXELS, height: FLOOR_PIXELS, across, up };
    const pieces = (weights ? edgesOf({ ...panel, frame: floor }, [weights], scoring) : "")
      .split("M")
      .slice(1)
      .map((piece) =>
        piece.split("L").map((end) => {
          const [a, b] = end.split(" ").map((pixel) => (2 * Number(pixel)) / FLOOR_PIXELS - 1);
          return lifted(a, -b);
        }),
      );
    const shadow = pieces.map((ends) => lineThrough(...ends.map((spot) => spot.with(2, -1))));
    const cut = pieces.filter((ends) => ends.every(isInBox)).map((ends) => lineThrough(...ends));
    box.push({ path: shadow.join(""), stroke: model.colour, width: 2.5 * scale, opacity: 0.7 });
    shapes.push({ path: cut.join(""), stroke: model.colour, width: 1.5 * scale });
  }
  return {
    box,
    shapes,
    /** @type {Places} */
    places: { pixels, outside: 0, of: (example) => camera.pixelOf(spots[example]) },
    isBehind: (/** @type {number} */ example) => scoreAt(spots[example]) * facing < 0,
    isInView: Boolean(plane),
    isFlat: !slopes.some(Boolean),
  };
}

/** @param {Spot} spot */
const isInBox = (spot) => Math.abs(spot[2]) <= 1;

/** A net over the floor, in short pieces. @param {(a: number, b: number) => Spot} lifted */
function surfaceLines(lifted) {
  const ticks = (/** @type {number} */ count) => Array.from({ length: count + 1 }, (_, k) => (2 * k) / count - 1);
  const lines = ticks(SURFACE_LINES).flatMap((a) => [
    ticks(SURFACE_POINTS).map((b) => lifted(a, b)),
    ticks(SURFACE_POINTS).map((b) => lifted(b, a)),
  ]);
  return lines.flatMap((line) => line.slice(1).map((to, k) => [line[k], to])).filter((ends) => ends.every(isInBox));
}

/** Each axis's title, and how its feature is scaled. An input is shown in its column's own units.
 * @param {Payload} payload @param {number[]} mix */
function boxAxes({ features, examples }, mix) {
  const [slopes, offsets] = [unpack(features.slopes), unpack(features.offsets)];
  const axes = [0, 1, 2].map((j) => {
    const [input, isProduct] = [examples.monomials?.[j][0] ?? j, (examples.monomials?.[j].length ?? 1) > 1];
    return { title: features.names[j], slope: isProduct ? 1 : slopes[input], offset: isProduct ? 0 : offsets[input] };
  });
  if (mix.length > 1) {
    const ranked = [...mix.entries()].sort((a, b) => Math.abs(b[1]) - Math.abs(a[1]));
    const terms = ranked
      .slice(0, 3)
      .map(([j, share]) => `${share < 0 ? "−" : "+"} ${Math.abs(share).toFixed(2)} ${features.names[2 + j]}`);
    axes[2].title = `${terms.join(" ").replace(/^\+ /, "")}${ranked.length > 3 ? " + …" : ""}`;
  }
  return axes;
}

/** The floor and the far walls. The floor's two near edges and the leftmost upright one are the axes.
 * @param {Panel} panel @param {ReturnType<typeof cameraOf>} camera @param {ReturnType<typeof boxAxes>} axes
 * @param {{ middle: number, half: number }[]} ranges @returns {Shape[]} */
function boxShapes({ theme: { ink, paper, scale }, frame }, { pixelOf, towards }, axes, ranges) {
  const near = towards.map((value) => (value < 0 ? -1 : 1));
  const isFar = (/** @type {typeof BOX_EDGES[0]} */ { axis, from }) =>
    [0, 1, 2].some((j) => j !== axis && from[j] === (j === 2 ? -1 : -near[j]));
  const lines = BOX_EDGES.filter(isFar).map(({ from, to }) => polyline([from, to].map(pixelOf)));
  const floor = `${polyline([0, 1, 3, 2].map((k) => pixelOf(CORNERS[k])))}z`;
  const [leftmost] = CORNERS.slice(0, 4).sort((a, b) => pixelOf(a)[0] - pixelOf(b)[0]);
  const size = 15 * scale;
  /** @param {string} text @param {Pair} at @param {Shape["align"]} align @returns {Shape} */
  const lettered = (text, at, align) => ({ text, at, align, size, fill: ink, stroke: paper, width: 3 });
  const fitted = (/** @type {string} */ text, /** @type {number} */ pixels) => {
    const most = Math.floor(pixels / (0.9 * LETTER_WIDTH * size));
    return text.length > most ? `${text.slice(0, most - 1)}…` : text;
  };

  const labels = axes.flatMap(({ title, slope, offset }, j) => {
    const edge = j === 2 ? leftmost : [near[0], near[1], -1];
    const [start, end] = [-1, 1].map((along) => pixelOf(edge.with(j, along)));
    const [low, high] = [-1, 1].map((along) => (ranges[j].middle + along * ranges[j].half - offset) / slope);
    const roomFor = Math.min(4, Math.hypot(end[0] - start[0], end[1] - start[1]) / (3 * size));
    const side = j === 2 ? -1 : Math.sign(start[0] + end[0] - 2 * pixelOf([near[0], near[1], -1])[0]);
    const ticks = roundValues(low, high, roomFor).map((value) => {
      const [x, y] = pixelOf(edge.with(j, (2 * (value - low)) / (high - low) - 1));
      if (j === 2) return lettered(figures(value), [x - 6 * scale, y + 0.35 * size], "right");
      return lettered(figures(value), [x + side * 8 * scale, y + size], "center");
    });
    if (j === 2)
      return [...ticks, lettered(`↑ ${fitted(title, frame.width - size)}`, [frame.left, frame.top + size], "left")];
    const at = /** @type {Pair} */ ([frame.left + (side > 0 ? frame.width : 0), (start[1] + end[1]) / 2 + 2.3 * size]);
    at[1] = Math.min(at[1], frame.top + frame.height - 4 * scale);
    const text = fitted(title, frame.width / 2);
    const half = (LETTER_WIDTH * size * text.length) / 2;
    at[0] = Math.min(
      Math.max((start[0] + end[0]) / 2 + side * half, frame.left + half),
      frame.left + frame.width - half,
    );
    return [...ticks, lettered(text, at, "center")];
  });
  return [{ path: floor, fill: ink, opacity: 0.06 }, { path: lines.join(""), stroke: "#848a94", width: 1 }, ...labels];
}

/** Up to about so many. @param {number} from @param {number} to @param {number} most */
function roundValues(from, to, most) {
  const [low, high] = [Math.min(from, to), Math.max(from, to)];
  if (most < 1 || !(low < high)) return [];
  const step = roundAbove((high - low) / most);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, k) => (first + k) * step + 0);
}
