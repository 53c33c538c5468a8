// @ts-check
// Shapes, and the two places they go: a canvas on the screen, and an SVG file.
/** @import { Frame, Pair, Scene, Shape, Theme } from "./types" */

/** @param {number} value */
const tidy = (value) => Math.round(value * 10) / 10;

/** @param {number} x @param {number} y @param {number} radius */
export function circle(x, y, radius) {
  const r = tidy(radius);
  return `M${tidy(x - r)} ${tidy(y)}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
}

/** A circle for the positive class and a triangle for the negative.
 * @param {number} label @param {number} x @param {number} y @param {number} radius */
export function marker(label, x, y, radius) {
  if (label > 0) return circle(x, y, radius);
  const [half, height] = [tidy(1.15 * radius), tidy(2 * radius)];
  return `M${tidy(x)} ${tidy(y - 1.3 * radius)}l${half} ${height}h${-2 * half}z`;
}

/** @param {Pair[]} points */
export const polyline = (points) => points.map(([x, y], i) => `${i ? "L" : "M"}${x} ${y}`).join("");

/** @param {Frame} frame @param {number} x @param {number} y @returns {Pair} */
export function toPixels({ left, top, width, height, across, up }, x, y) {
  return [
    left + (width * (x - across[0])) / (across[1] - across[0]),
    top + (height * (up[1] - y)) / (up[1] - up[0]),
  ];
}

/** @param {Frame} frame @param {Pair} pixel @returns {Pair} */
export function fromPixels({ left, top, width, height, across, up }, [x, y]) {
  return [
    across[0] + ((x - left) / width) * (across[1] - across[0]),
    up[1] - ((y - top) / height) * (up[1] - up[0]),
  ];
}

/** @param {CanvasRenderingContext2D} pen @param {Scene} scene @param {Theme} theme */
export function paint(pen, { clip, shapes }, theme) {
  pen.save();
  if (clip) {
    pen.beginPath();
    pen.rect(clip.left, clip.top, clip.width, clip.height);
    pen.clip();
  }
  pen.lineJoin = "round";
  for (const shape of shapes) {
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

/** @param {string} tag @param {Record<string, string | number | undefined>} attributes @param {(Node | string)[]} children */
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
  if (!shape.text || !shape.at) return svgElement("path", { d: shape.path, ...look });
  const type = {
    "font-size": shape.size,
    "font-weight": shape.bold ? 700 : undefined,
    "text-anchor": { left: "start", center: "middle", right: "end" }[shape.align ?? "left"],
    "paint-order": "stroke",
  };
  return svgElement("text", { x: shape.at[0], y: shape.at[1], ...look, ...type }, [shape.text]);
}

/** @param {Scene} scene */
export function toSvg({ clip, shapes }) {
  const children = shapes.map(shapeToSvg);
  if (!clip) return svgElement("g", {}, children);
  // A nested svg element clips what it holds.
  const { left, top, width, height } = clip;
  return svgElement("svg", { x: left, y: top, width, height, viewBox: `${left} ${top} ${width} ${height}` }, children);
}
