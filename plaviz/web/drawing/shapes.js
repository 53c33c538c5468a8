// @ts-check
// Shapes, and the two places they go: a canvas on the screen, and an SVG file.
/** @import { Frame, Pair, Drawing, Shape, Theme } from "../types" */

/** @typedef {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} Pen */

const REACH_PIXELS = 14;
const MAX_SPRITES = 200;

/** @param {number} value */
const tidy = (value) => Math.round(value * 10) / 10;

/** @param {number} x @param {number} y @param {number} radius */
export function circle(x, y, radius) {
  const r = tidy(radius);
  return `M${tidy(x - r)} ${tidy(y)}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
}

/** A polygon's corners at these distances from its centre, from the top. @param {number} corners
 * @param {number[]} radii */
const polygon = (corners, radii, turn = 0) =>
  Array.from({ length: corners }, (_, i) => {
    const [angle, radius] = [(2 * Math.PI * (i + turn)) / corners, radii[i % radii.length]];
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });

/** By Plotly's names. @type {Record<string, number[][]>} */
const SYMBOLS = {
  "triangle-up": polygon(3, [1.35]),
  square: polygon(4, [1.25], 0.5),
  diamond: polygon(4, [1.35]),
  "triangle-down": polygon(3, [1.35], 0.5),
  star: polygon(10, [1.45, 0.62]),
  cross: polygon(12, [1.25, 0.6, 1.25], 0.5),
};

/** @param {string} symbol @param {number} x @param {number} y @param {number} radius */
export function marker(symbol, x, y, radius) {
  if (symbol === "circle") return circle(x, y, radius);
  let path = "";
  for (const [across, down] of SYMBOLS[symbol])
    path += `${path ? "L" : "M"}${tidy(x + across * radius)} ${tidy(y + down * radius)}`;
  return `${path}z`;
}

/** @param {string} symbol @param {Pair[]} places @param {number} radius @returns {Shape} */
export const markers = (symbol, places, radius) => ({ path: marker(symbol, 0, 0, radius), places, size: 1.5 * radius });

/** @param {number} x @param {number} y @param {number} half */
export const square = (x, y, half) => `M${x - half} ${y - half}h${2 * half}v${2 * half}h${-2 * half}z`;

/** @param {Pair} from @param {Pair} to @param {number} head */
export function arrow([x1, y1], [x2, y2], head) {
  const angle = Math.atan2(y1 - y2, x1 - x2);
  const barb = (/** @type {number} */ turn) =>
    `${x2 + head * Math.cos(angle + turn)} ${y2 + head * Math.sin(angle + turn)}`;
  return `M${x1} ${y1}L${x2} ${y2}M${barb(0.5)}L${x2} ${y2}L${barb(-0.5)}`;
}

/** @param {Frame} frame @param {Pair} pixel */
export const isInside = ({ left, top, width, height }, [x, y]) =>
  x >= left && x <= left + width && y >= top && y <= top + height;

/** The indexes of the points nearest to the pixel, if any is within reach. @param {number[][]} points
 * @param {Pair} pixel */
export function nearest(points, [x, y]) {
  const distances = points.map((point) => Math.hypot(point[0] - x, point[1] - y));
  const least = Math.min(REACH_PIXELS, ...distances);
  return distances.flatMap((distance, index) => (distance <= least + 1e-6 ? [index] : []));
}

/** @param {Pair[]} points */
export const polyline = (points) => points.map(([x, y], i) => `${i ? "L" : "M"}${x} ${y}`).join("");

/** @param {Frame} frame @param {number} x @param {number} y @returns {Pair} */
export function toPixels({ left, top, width, height, across, up }, x, y) {
  return [left + (width * (x - across[0])) / (across[1] - across[0]), top + (height * (up[1] - y)) / (up[1] - up[0])];
}

/** @param {Frame} frame @param {Pair} pixel @returns {Pair} */
export function fromPixels({ left, top, width, height, across, up }, [x, y]) {
  return [across[0] + ((x - left) / width) * (across[1] - across[0]), up[1] - ((y - top) / height) * (up[1] - up[0])];
}

/** @type {Map<string, ImageBitmap>} */
const sprites = new Map();

/** Copying a small picture is far quicker than filling a path, and there may be 2,000 markers in a frame.
 * @param {Pen} pen @param {Shape} shape @param {Theme} theme */
function stamp(pen, { places = [], opacity, size = 0, ...look }, theme) {
  const ratio = pen.getTransform().a;
  const [half, key] = [Math.ceil((size + (look.width ?? 0)) * ratio), JSON.stringify([look, ratio])];
  if (!sprites.has(key)) {
    if (sprites.size >= MAX_SPRITES) sprites.clear();
    const canvas = new OffscreenCanvas(2 * half, 2 * half);
    const own = /** @type {Pen} */ (canvas.getContext("2d"));
    own.setTransform(ratio, 0, 0, ratio, half, half);
    paint(own, { clip: null, shapes: [look] }, theme);
    sprites.set(key, canvas.transferToImageBitmap());
  }
  const sprite = /** @type {ImageBitmap} */ (sprites.get(key));
  pen.save();
  pen.resetTransform();
  pen.globalAlpha = opacity ?? 1;
  for (const [x, y] of places) pen.drawImage(sprite, Math.round(x * ratio) - half, Math.round(y * ratio) - half);
  pen.restore();
}

/** @param {Pen} pen @param {Drawing} drawing @param {Theme} theme */
export function paint(pen, { clip, shapes }, theme) {
  pen.save();
  if (clip) {
    pen.beginPath();
    pen.rect(clip.left, clip.top, clip.width, clip.height);
    pen.clip();
  }
  pen.lineJoin = "round";
  for (const shape of shapes) {
    if (shape.places?.length) stamp(pen, shape, theme);
    if (shape.places || !(shape.path || shape.text)) continue;
    pen.lineCap = shape.dash || shape.opacity ? "butt" : "round";
    pen.globalAlpha = shape.opacity ?? 1;
    pen.fillStyle = shape.fill ?? "transparent";
    pen.strokeStyle = shape.stroke ?? "transparent";
    pen.lineWidth = shape.width ?? 1;
    pen.setLineDash(shape.dash ?? []);
    if (shape.text && shape.at) {
      pen.font = `${shape.bold ? 700 : 400} ${shape.size}px ${theme.font}`;
      pen.textAlign = shape.align ?? "left";
      if (shape.stroke) pen.strokeText(shape.text, ...shape.at);
      pen.fillText(shape.text, ...shape.at);
    } else if (shape.path) {
      const path = new Path2D(shape.path);
      if (shape.fill) pen.fill(path);
      if (shape.stroke) pen.stroke(path);
    }
  }
  pen.restore();
}

/** @param {string} tag @param {Record<string, string | number | undefined>} attributes
 * @param {(Node | string)[]} children */
export function svgElement(tag, attributes, children = []) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/** @param {Shape} shape */
function shapeToSvg(shape) {
  const look = {
    fill: shape.fill ?? "none",
    stroke: shape.stroke,
    opacity: shape.opacity,
    "stroke-width": shape.width,
    "stroke-dasharray": shape.dash?.join(" "),
    "stroke-linejoin": "round",
  };
  if (shape.places) {
    const { opacity, ...shared } = look;
    const markers = shape.places.map(([x, y]) =>
      svgElement("path", { d: shape.path, transform: `translate(${tidy(x)} ${tidy(y)})`, opacity }),
    );
    return svgElement("g", shared, markers);
  }
  if (!shape.text || !shape.at) return svgElement("path", { d: shape.path, ...look });
  const type = {
    "font-size": shape.size,
    "font-weight": shape.bold ? 700 : undefined,
    "text-anchor": { left: "start", center: "middle", right: "end" }[shape.align ?? "left"],
    "paint-order": "stroke",
  };
  return svgElement("text", { x: shape.at[0], y: shape.at[1], ...look, ...type }, [shape.text]);
}

/** @param {Drawing} drawing */
export function toSvg({ clip, shapes }) {
  const children = shapes.filter(({ path, text }) => path || text).map(shapeToSvg);
  if (!clip) return svgElement("g", {}, children);
  // A nested svg element clips what it holds.
  const { left, top, width, height } = clip;
  return svgElement("svg", { x: left, y: top, width, height, viewBox: `${left} ${top} ${width} ${height}` }, children);
}
