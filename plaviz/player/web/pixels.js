// @ts-check
// For digits: each row of weights as a picture, beside the digit that caused the update.
/** @import { Numbers, Payload } from "./types" */
/** @import { History } from "./replay.js" */

const SIDE = 8;
const DARKEST_PIXEL = 16;
const [FOR, AGAINST] = [[33, 102, 172], [200, 60, 30]];

export const pixelKeys = () =>
  [FOR, AGAINST].map((colour, k) => ({ label: k ? "weight < 0" : "weight > 0", shapes: [{ path: "M4 4h16v16H4z", fill: `rgb(${colour})` }] }));

/** @param {Element} figure @param {string} caption @param {number[]} shares from −1 to 1 @param {number[]} ink */
function drawPicture(figure, caption, shares, ink) {
  const image = new ImageData(SIDE, SIDE);
  shares.forEach((share, i) => {
    image.data.set([...(share < 0 ? AGAINST : ink).map((value) => 255 + (value - 255) * Math.abs(share)), 255], 4 * i);
  });
  figure.querySelector("canvas")?.getContext("2d")?.putImageData(image, 0, 0);
  /** @type {Element} */ (figure.lastElementChild).textContent = caption;
}

/** @param {HTMLElement} strip @param {Payload} payload @param {History} history @param {number} state @param {Numbers[]} weights */
export function drawPixels(strip, { view, classes }, { examples, causes, model }, state, weights) {
  const count = view.pixels ? weights.length + 1 : 0;
  if (strip.children.length !== count) {
    strip.innerHTML = `<figure><canvas width="${SIDE}" height="${SIDE}"></canvas><figcaption></figcaption></figure>`.repeat(count);
  }
  if (!view.pixels) return;
  strip.ariaLabel = `${model.title}'s weights as pictures: blue pixels count for a class, and red ones against it`;
  const largest = Math.max(...weights.flatMap((row) => Array.from(row.subarray(1), Math.abs))) || 1;
  weights.forEach((row, k) => {
    const shares = Array.from(row.subarray(1), (weight) => Math.max(-1, Math.min(1, (1.5 * weight) / largest)));
    drawPicture(strip.children[k], weights.length > 1 ? classes[k].name : "w", shares, FOR);
  });
  const [cause, last] = [causes[state], /** @type {HTMLElement} */ (strip.lastElementChild)];
  last.style.visibility = cause < 0 ? "hidden" : "";
  if (cause < 0) return;
  const shares = view.pixels.map(([slope, offset], j) => (examples.of(cause)[j] - offset) / slope / DARKEST_PIXEL);
  drawPicture(last, "cause", shares.map(Math.abs), [0, 0, 0]);
}
