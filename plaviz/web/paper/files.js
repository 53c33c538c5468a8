// @ts-check
// A picture as a file. The server makes a PDF of the SVG, and a video of the frames.
/** @import { Convert, Deck, PaperLook, ScreenState } from "../types" */
import { element } from "../drawing/dom.js";
import { Paper } from "./paper.js";

const PNG_DOTS_PER_CM = 160;
const VIDEO_PIXELS = 1600;
const MAX_FRAMES = 180;
const MAX_LABELLED_FRAMES = 24;

/** @param {Element} svg */
export const markupOf = (svg) => new XMLSerializer().serializeToString(svg);

/** @param {Element} svg */
export const svgFile = (svg) => new Blob([markupOf(svg)], { type: "image/svg+xml" });

/** Its sides are even, as a video's must be. @param {SVGSVGElement} svg @param {number} pixels along the longer side */
async function painted(svg, pixels) {
  const image = element("img", { src: URL.createObjectURL(svgFile(svg)) });
  await image.decode();
  const box = svg.viewBox.baseVal;
  const [width, height] = [box.width, box.height].map(
    (side) => 2 * Math.round((side * pixels) / Math.max(box.width, box.height) / 2),
  );
  const canvas = element("canvas", { width, height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
  URL.revokeObjectURL(image.src);
  return canvas;
}

/** @param {SVGSVGElement} svg @returns {Promise<Blob>} */
export async function pngFile(svg) {
  const centimetres = Math.max(...[svg.width, svg.height].map((side) => side.baseVal.valueInSpecifiedUnits));
  const canvas = await painted(svg, PNG_DOTS_PER_CM * centimetres);
  return new Promise((resolve) => canvas.toBlob((file) => resolve(/** @type {Blob} */ (file))));
}

/** Evenly spread over the stretch, with both its ends. @param {number} first @param {number} last */
export function filmedUpdates(first, last, most = MAX_FRAMES) {
  const count = Math.min(most, last - first + 1);
  return Array.from({ length: count }, (_, k) => first + Math.round((k * (last - first)) / Math.max(1, count - 1)));
}

/** @param {[Deck, ScreenState, PaperLook]} picture @param {number[]} updates @param {Convert} convert
 * @param {(done: number) => void} report @param {AbortSignal} signal @returns {Promise<Blob | undefined>} */
export async function videoFile([deck, state, look], updates, convert, report, signal) {
  const paper = new Paper(deck, { ...state, view: { ...state.view, update: updates[0] } }, look);
  // Labels would jump about in a quick film, so it is drawn as during a drag, without them.
  const isPreview = updates.length > MAX_LABELLED_FRAMES;
  const show = (/** @type {number} */ update) => paper.show({ ...state, view: { ...state.view, update }, isPreview });
  const frames = [];
  try {
    // The words' boxes first grow to their full height, so that nothing shakes.
    for (const update of filmedUpdates(0, updates.length - 1, 12)) show(updates[update]);
    paper.layOut();
    for (const [done, update] of updates.entries()) {
      report(done);
      await new Promise((resolve) => setTimeout(resolve)); // the dialog stays usable
      if (signal.aborted) return;
      show(update);
      frames.push((await painted(paper.svg(), VIDEO_PIXELS)).toDataURL("image/webp", 0.9).split(",")[1]);
    }
  } finally {
    paper.remove();
  }
  return convert("mp4", frames.join(" "), signal);
}
