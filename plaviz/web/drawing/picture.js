// @ts-check
// The picture on screen as a file. Plotly's own export would leave out the canvases and the text around them.
/** @import { Drawing, Shape, Theme } from "../types" */
/** @import { Stage } from "./stage.js" */
import { saveFile } from "./dom.js";
import { plotly } from "./plotting.js";
import { svgElement, toSvg } from "./shapes.js";

const PICTURE_MARGIN = 12;
const PNG_SCALE = 2;

/** Every word of the element's visible text, where it stands. @param {Element} root @param {DOMRect} origin */
function wordsOf(root, origin) {
  /** @type {Shape[]} */
  const shapes = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const parent = /** @type {HTMLElement} */ (node.parentElement);
    if (parent.closest(".stage, .on-screen-only") || !parent.checkVisibility({ visibilityProperty: true })) continue;
    const { color, fontSize, fontWeight } = getComputedStyle(parent);
    const [size, range, bounds] = [Number.parseFloat(fontSize), new Range(), parent.getBoundingClientRect()];
    let line = /** @type {Shape | null} */ (null);
    for (const word of (node.textContent ?? "").matchAll(/\S+/g)) {
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const { left, top, height } = range.getBoundingClientRect();
      const y = top - origin.top + height / 2 + 0.35 * size;
      if (!height || left > bounds.right) continue;
      if (line?.at?.[1] === y) line.text += ` ${word[0]}`;
      else {
        // A little smaller, because the file may be shown in a wider font than the page's.
        const look = { size: 0.92 * size, fill: color, bold: Number(fontWeight) >= 600 };
        line = { text: word[0], at: [left - origin.left, y], ...look };
        shapes.push(line);
      }
    }
  }
  return shapes;
}

/** @typedef {{ stage: Stage, drawings: Drawing[] }[]} Layers */

/** @param {HTMLElement} root @param {Layers} layers @param {Theme} theme */
async function pictureAsSvg(root, layers, theme) {
  const origin = root.getBoundingClientRect();
  /** @param {Element} element @param {Node[]} children */
  const placed = (element, children) => {
    const { left, top } = element.getBoundingClientRect();
    return svgElement("g", { transform: `translate(${left - origin.left} ${top - origin.top})` }, children);
  };
  const [width, height] = [origin.width, origin.height].map((size) => Math.ceil(size) + 2 * PICTURE_MARGIN);
  const box = { x: -PICTURE_MARGIN, y: -PICTURE_MARGIN, width, height };
  const parts = [svgElement("rect", { ...box, fill: theme.paper })];
  for (const { stage, drawings } of layers) {
    const size = { width: stage.plot.layout.width, height: stage.plot.layout.height };
    const markup = await plotly().toImage(stage.plot, { format: "svg", imageDataOnly: true, ...size });
    const axes = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
    parts.push(placed(stage.box, [axes, ...drawings.map(toSvg)]));
  }
  for (const key of root.querySelectorAll(".keys svg"))
    if (key.checkVisibility()) parts.push(placed(key, [key.cloneNode(true)]));
  for (const canvas of /** @type {NodeListOf<HTMLCanvasElement>} */ (root.querySelectorAll(".pixels canvas"))) {
    const look = { width: canvas.clientWidth, height: canvas.clientHeight, style: "image-rendering: pixelated" };
    if (canvas.checkVisibility())
      parts.push(placed(canvas, [svgElement("image", { href: canvas.toDataURL(), ...look })]));
  }
  for (const title of root.querySelectorAll(".panel .title, .scores .title")) {
    const [{ width, height, backgroundColor }, y] = [
      getComputedStyle(title, "::before"),
      title.getBoundingClientRect().height / 2,
    ];
    if (title.checkVisibility())
      parts.push(placed(title, [svgElement("rect", { y: y - 2, width, height, fill: backgroundColor })]));
  }
  parts.push(toSvg({ clip: null, shapes: wordsOf(root, origin) }));
  const viewBox = Object.values(box).join(" ");
  const svg = svgElement("svg", { width, height, viewBox, "font-family": theme.font }, parts);
  const markup = new XMLSerializer()
    .serializeToString(svg)
    .replaceAll(theme.font.replaceAll('"', "&quot;"), PORTABLE_FONT);
  return new Blob([markup], { type: "image/svg+xml" });
}

const PORTABLE_FONT = "Source Sans Pro, Calibri, Helvetica, Arial, sans-serif";

/** @param {Blob} svg @returns {Promise<Blob>} */
async function pictureAsPng(svg) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

/** @param {HTMLElement} root @param {Layers} layers @param {Theme} theme @param {string} name ends in .png or .svg */
export async function savePicture(root, layers, theme, name) {
  const svg = await pictureAsSvg(root, layers, theme);
  saveFile(name.endsWith(".png") ? await pictureAsPng(svg) : svg, name);
}
