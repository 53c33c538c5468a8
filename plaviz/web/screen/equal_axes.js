// @ts-check
// The choice between equal units on both axes of a plane, and axes that each fit the examples.
/** @import { Host, PanelData, View } from "../types" */
import { element } from "../drawing/dom.js";

/** @param {boolean} isUsual @param {View} view */
export const isEqualIn = (isUsual, { axes }) => (axes ? axes === "equal" : isUsual);

/** @param {Pick<PanelData, "projection">} payload @param {View} view */
export const hasEqualAxes = ({ projection }, view) =>
  projection.kind === "plane" && isEqualIn(projection.hasEqualAxes, view);

/** `show` is told what is usual for the picture, or nothing if that isn't a plane. @param {Host} host */
export function equalAxesBox(host) {
  const box = element("input", { type: "checkbox" });
  const title = "One unit is equally long on both axes, so angles and margins are true";
  const root = element("label", { className: "equal-axes", title, hidden: true }, box, " Equal axes");
  const show = (/** @type {boolean | undefined} */ isUsual, /** @type {View} */ view) => {
    [root.hidden, box.checked] = [isUsual === undefined, isEqualIn(Boolean(isUsual), view)];
    box.onchange = () => host.changeView({ axes: box.checked === isUsual ? "" : box.checked ? "equal" : "fit" });
  };
  return { root, show };
}

/** @param {Pick<PanelData, "projection"> | null} payload */
export const usualAxesOf = (payload) =>
  payload?.projection.kind === "plane" ? payload.projection.hasEqualAxes : undefined;
