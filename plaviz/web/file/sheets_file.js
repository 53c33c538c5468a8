// @ts-check
// Exercise sheets. Their words are in the page already, and this draws their figures.
/** @import { Deck } from "../types" */
import { drawOnPaper } from "../paper/paper.js";
import { readView } from "../screen/view.js";
import { AXES_ONLY } from "./axes_only.js";
import { unpackText } from "./unpacking.js";

const WORK_MS = 50;

Object.assign(window, { Plotly: AXES_ONLY });
/** @type {{ deck: Deck, view: string, isExamplesAlone: boolean }[]} */
const sheetFigures = JSON.parse(await unpackText(JSON.parse(document.getElementById("payload")?.textContent ?? "")));
const waiting = [...document.querySelectorAll(".plaviz-print figure")].map((place, k) => ({
  place,
  ...sheetFigures[k],
}));

function drawNextFigure() {
  const [{ place, deck, view, isExamplesAlone }] = waiting.splice(0, 1);
  const state = { view: readView(view), isSecret: false };
  place.append(
    drawOnPaper(deck, state, { size: "column", title: null, hasLegend: true, part: 0, isExamplesAlone }).svg,
  );
}

/** A few at a time, so that the first sheets can be read meanwhile. */
function drawSomeFigures() {
  const until = performance.now() + WORK_MS;
  while (waiting.length && performance.now() < until) drawNextFigure();
  if (waiting.length) setTimeout(drawSomeFigures);
}

addEventListener("beforeprint", () => {
  while (waiting.length) drawNextFigure();
});
drawSomeFigures();
