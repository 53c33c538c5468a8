// @ts-check
// What an element shows, as SVG: its boxes and words where the browser has put them, and its canvases as their shapes.
import { svgElement, toSvg } from "../drawing/shapes.js";
import { drawingsOn } from "../drawing/stage.js";

const BASELINE = 0.35; // below the middle of a line of Arial, as a share of the type's size
const SVG_IMAGE = "data:image/svg+xml;base64,";

/** In the page's own pixels. @param {HTMLElement} root */
export function asSvg(root) {
  const { x, y, width, height } = root.getBoundingClientRect();
  const moved = svgElement("g", { transform: `translate(${-x} ${-y})` }, shownBy(root));
  const { fontFamily } = getComputedStyle(root);
  return svgElement("svg", { viewBox: `0 0 ${width} ${height}`, width, height, "font-family": fontFamily }, [moved]);
}

/** @param {Node} node @returns {Element[]} */
function shownBy(node) {
  if (node instanceof Text) return linesOf(node);
  if (!(node instanceof Element)) return [];
  const [style, box] = [getComputedStyle(node), node.getBoundingClientRect()];
  if (style.display === "none" || style.visibility === "hidden" || style.opacity === "0") return [];
  const picture = imageIn(node, box, style);
  const parts = picture ?? [...boxOf(box, style), ...swatchOf(node, box), ...[...node.childNodes].flatMap(shownBy)];
  return style.opacity === "1" ? parts : [svgElement("g", { opacity: style.opacity }, parts)];
}

/** @param {Element} element @param {DOMRect} box @param {CSSStyleDeclaration} style */
function imageIn(element, { x, y, width, height }, style) {
  const placed = (/** @type {Element} */ svg) => {
    for (const [name, value] of Object.entries({ x, y, width, height, overflow: style.overflow }))
      svg.setAttribute(name, String(value));
    svg.removeAttribute("style");
    return width && height ? [svg] : [];
  };
  if (element instanceof SVGSVGElement) return placed(/** @type {Element} */ (element.cloneNode(true)));
  if (element instanceof HTMLImageElement) {
    const markup = atob(element.src.slice(SVG_IMAGE.length));
    return placed(new DOMParser().parseFromString(markup, "image/svg+xml").documentElement);
  }
  if (!(element instanceof HTMLCanvasElement)) return null;
  const drawings = drawingsOn.get(element);
  if (drawings) return placed(svgElement("svg", {}, drawings.map(toSvg)));
  return style.imageRendering === "pixelated" ? placed(asSquares(element)) : [];
}

/** A viewer would blur an image of so few pixels. @param {HTMLCanvasElement} canvas */
function asSquares(canvas) {
  const { width, height } = canvas;
  const data = canvas.getContext("2d")?.getImageData(0, 0, width, height).data ?? [];
  const squares = Array.from({ length: width * height }, (_, k) => {
    const [red, green, blue, opacity] = data.slice(4 * k, 4 * k + 4);
    const square = { x: k % width, y: Math.floor(k / width), width: 1.02, height: 1.02 };
    return opacity ? [svgElement("rect", { ...square, fill: `rgb(${red},${green},${blue})` })] : [];
  });
  return svgElement("svg", { viewBox: `0 0 ${width} ${height}`, preserveAspectRatio: "none" }, squares.flat());
}

/** Other programs don't know the form that a mixed colour has. @param {string} colour */
function portable(colour) {
  if (!colour.startsWith("color(srgb")) return colour;
  const [red, green, blue, opacity = 1] = (colour.match(/[\d.]+/g) ?? []).map(Number);
  return `rgba(${[red, green, blue].map((share) => Math.round(255 * share))},${opacity})`;
}

/** Its background and its borders. @param {DOMRect} box @param {CSSStyleDeclaration} style */
function boxOf({ x, y, width, height, right, bottom }, style) {
  if (!width || !height) return [];
  const sides = {
    top: `M${x} ${y}H${right}`,
    right: `M${right} ${y}V${bottom}`,
    bottom: `M${x} ${bottom}H${right}`,
    left: `M${x} ${y}V${bottom}`,
  };
  const borders = Object.entries(sides).flatMap(([side, d]) => {
    const [thickness, colour] = ["width", "color"].map((part) => style.getPropertyValue(`border-${side}-${part}`));
    return thickness === "0px" ? [] : [svgElement("path", { d, stroke: portable(colour), "stroke-width": thickness })];
  });
  const fill = portable(style.backgroundColor);
  return fill === "rgba(0, 0, 0, 0)" ? borders : [svgElement("rect", { x, y, width, height, fill }), ...borders];
}

/** The stroke in a model's colour, before its name. @param {Element} element @param {DOMRect} box */
function swatchOf(element, { x, y }) {
  if (!element.matches(".title, .plaviz-model")) return [];
  const { width, height, backgroundColor, fontSize } = getComputedStyle(element, "::before");
  return [svgElement("rect", { x, y: y + 0.45 * Number.parseFloat(fontSize), width, height, fill: backgroundColor })];
}

/** @param {Text} node */
function linesOf(node) {
  const [range, style] = [new Range(), getComputedStyle(/** @type {Element} */ (node.parentElement))];
  /** @type {{ text: string, left: number, middle: number }[]} */
  const lines = [];
  for (const { 0: letter, index } of node.data.matchAll(/\s*(\S)/gu)) {
    range.setStart(node, index + letter.length - letter.trimStart().length);
    range.setEnd(node, index + letter.length);
    const { left, top, height } = range.getBoundingClientRect();
    const [line, middle] = [lines.at(-1), top + height / 2];
    if (line && Math.abs(middle - line.middle) < height / 2)
      Object.assign(line, { text: line.text + letter, left: Math.min(left, line.left) });
    else if (height) lines.push({ text: letter.trimStart(), left, middle });
  }
  const size = Number.parseFloat(style.fontSize);
  const look = { "font-size": size, "font-weight": Number(style.fontWeight) > 500 ? 700 : 400, fill: style.color };
  return lines.map(({ text, left, middle }) =>
    svgElement("text", { x: left, y: middle + BASELINE * size, ...look }, [text]),
  );
}
