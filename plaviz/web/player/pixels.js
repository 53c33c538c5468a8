// @ts-check
// For digits: each row of weights as a picture, beside the digit that caused the update.
/** @import { Numbers, Payload } from "../types" */
/** @import { History } from "./replay.js" */

const SIDE = 8;
const ROW_PIXELS = 400; // from this width on, ten digits fit in one row
const DARKEST_PIXEL = 16;
const [FOR, AGAINST] = [
  [33, 102, 172],
  [200, 60, 30],
];

export const pixelKeys = () =>
  [FOR, AGAINST].map((colour, k) => ({
    label: k ? "weight < 0" : "weight > 0",
    shapes: [{ path: "M4 4h16v16H4z", fill: `rgb(${colour})` }],
  }));

/** @param {ImageData} image @param {number} place counted along the rows
 * @param {ArrayLike<number>} shares from −1 to 1 @param {number[]} ink */
function drawPicture({ data, width }, place, shares, ink) {
  const columns = width / (SIDE + 1);
  const [left, top] = [place % columns, Math.floor(place / columns)].map((cells) => cells * (SIDE + 1));
  for (let i = 0; i < shares.length; i++) {
    const [at, colour] = [
      4 * ((top + Math.floor(i / SIDE)) * width + left + (i % SIDE)),
      shares[i] < 0 ? AGAINST : ink,
    ];
    for (let part = 0; part < 3; part++) data[at + part] = 255 + (colour[part] - 255) * Math.abs(shares[i]);
    data[at + 3] = 255;
  }
}

/** All pictures share one canvas, a pixel apart, under a grid of captions: a canvas for each would slow the replay.
 * @param {HTMLElement} strip @param {Payload} payload */
export function layOutPixels(strip, { projection, classes, models, place }) {
  const room = strip.parentElement?.clientWidth ?? 0;
  strip.replaceChildren();
  if (!projection.pixels) return;
  const captions = [...(classes.length > 2 ? classes.map(({ name }) => name) : ["w"]), "cause"];
  const isBeside = place !== "page" && models.length === 1; // on a slide, a lone model's stand beside its plot
  const columns = isBeside ? Math.min(4, captions.length) : room > ROW_PIXELS ? 11 : 6;
  strip.classList.toggle("in-a-row", columns >= captions.length);
  strip.style.setProperty("--columns", String(columns));
  const [width, height] = [columns, Math.ceil(captions.length / columns)].map((cells) => cells * (SIDE + 1));
  const grid = strip.appendChild(document.createElement("div"));
  grid.append(Object.assign(document.createElement("canvas"), { width, height }));
  for (const textContent of captions) {
    grid
      .appendChild(document.createElement("figure"))
      .append(Object.assign(document.createElement("figcaption"), { textContent }));
  }
}

/** @param {HTMLElement} strip @param {Payload} payload @param {History} history @param {number} state
 * @param {Numbers[]} weights */
export function drawPixels(strip, { projection }, { examples, causes, model }, state, weights) {
  const canvas = strip.querySelector("canvas");
  const hasOwnFeatures = model.kernel || model.expansion; // so its weights aren't those of the pixels
  strip.style.visibility = hasOwnFeatures ? "hidden" : "";
  if (!projection.pixels || !canvas || hasOwnFeatures) return;
  strip.ariaLabel = `${model.title}'s weights as pictures: blue pixels count for a class, and red ones against it`;
  const [image, cause] = [new ImageData(canvas.width, canvas.height), causes[state]];
  const largest = Math.max(...weights.map((row) => Math.max(...row.subarray(1).map(Math.abs)))) || 1;
  weights.forEach((row, k) => {
    drawPicture(
      image,
      k,
      Array.from(row.subarray(1), (weight) => Math.max(-1, Math.min(1, (1.5 * weight) / largest))),
      FOR,
    );
  });
  if (cause >= 0) {
    const shares = projection.pixels.map(([slope, offset], j) =>
      Math.abs((examples.of(cause)[j] - offset) / slope / DARKEST_PIXEL),
    );
    drawPicture(image, weights.length, shares, [0, 0, 0]);
  }
  strip.classList.toggle("no-cause", cause < 0);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}
