// @ts-check
// The slider under a number's box. It stops at round numbers, so that they can be read off and typed elsewhere.
/** @import { Owner } from "./widgets.js" */
/** @import { SliderSpec } from "../types" */
import { element } from "../drawing/dom.js";
import { onChoice } from "../screen/menus.js";

const STOPS_IN_A_DECADE = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8];

/** @param {Omit<SliderSpec, "setting" | "at">} slider @param {boolean} isWhole */
export function sliderStops({ low, high, step, hasZero }, isWhole = false) {
  const tidy = (/** @type {number} */ value) => Number(value.toFixed(9));
  if (step !== "factor")
    return Array.from({ length: Math.round((high - low) / step) + 1 }, (_, k) => tidy(low + k * step));
  const first = Math.floor(Math.log10(low));
  const stops = Array.from({ length: Math.floor(Math.log10(high)) - first + 1 }, (_, k) =>
    STOPS_IN_A_DECADE.map((digits) => Number(`${digits}e${first + k}`)),
  ).flat();
  const inRange = stops.filter((stop) => stop >= low && stop <= high && (!isWhole || Number.isInteger(stop)));
  return hasZero ? [0, ...inRange] : inRange;
}

/** @param {number[]} stops @param {number} value */
const nearestStop = (stops, value) =>
  stops.reduce((best, stop, k) => (Math.abs(stop - value) < Math.abs(stops[best] - value) ? k : best), 0);

/** @param {Owner} host @param {HTMLInputElement} box which shows the value while it is dragged */
export function sliderUnder(host, box) {
  const [field, { preview }] = [element("input", { type: "range", min: "0", step: "1" }), host.log];
  /** @type {number[]} */
  let stops = [];
  let isMoving = false;
  const show = () => {
    const { slider, label, isWhole, isDisabled } = host.spec();
    Object.assign(field, { hidden: !slider, disabled: isDisabled, ariaLabel: `Drag: ${label}` });
    if (!slider) return;
    stops = sliderStops(slider, isWhole);
    field.max = String(stops.length - 1);
    if (isMoving) box.value = String(stops[field.valueAsNumber]);
    else {
      box.value = box.matches(".typing") ? box.value : host.value();
      field.value = String(nearestStop(stops, Number(host.value() || slider.at)));
    }
    field.ariaValueText = box.value || box.placeholder;
  };
  const finish = (/** @type {boolean} */ isKept) => {
    if (!isMoving) return;
    isMoving = false;
    const typed = String(stops[field.valueAsNumber]);
    if (isKept && typed !== host.value()) host.emit({ typed }, typed);
    preview.end();
    show();
  };
  field.addEventListener("input", () => {
    isMoving = true;
    preview.show({ [host.spec().slider?.setting ?? ""]: stops[field.valueAsNumber] });
    show();
  });
  onChoice(field, () => finish(true));
  // A drag that ends where it began has no change to report.
  for (const name of ["pointerup", "pointercancel", "blur"]) field.addEventListener(name, () => finish(true));
  field.addEventListener("keydown", ({ key }) => key === "Escape" && finish(false));
  return { field, show };
}
