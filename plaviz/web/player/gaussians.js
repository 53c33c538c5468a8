// @ts-check
// A generative model's classes: each one's mean, and its ellipses at one and two standard deviations.
/** @import { LegendEntry, Pair, Panel, Shape, Theme } from "../types" */
import { circle, polyline, toPixels } from "../drawing/shapes.js";

const ELLIPSE_CORNERS = 72;

/** A circle, stretched by the covariance's Cholesky factor.
 * @param {{ mean: Pair, covariance: [Pair, Pair] }} gaussian @param {number} radius @returns {Pair[]} */
export function ellipseOf({ mean, covariance: [[xx, xy], [, yy]] }, radius) {
  const [across, shear] = [Math.sqrt(xx), xx ? xy / Math.sqrt(xx) : 0];
  const up = Math.sqrt(Math.max(0, yy - shear ** 2));
  return Array.from({ length: ELLIPSE_CORNERS }, (_, k) => {
    const [a, b] = [Math.cos, Math.sin].map((wave) => radius * wave((2 * Math.PI * k) / ELLIPSE_CORNERS));
    return [mean[0] + across * a, mean[1] + shear * a + up * b];
  });
}

/** @param {Pair} at @param {string} colour @param {Theme} theme @returns {Shape[]} */
export const meanShapes = ([x, y], colour, { scale, paper, ink }) => [
  { path: circle(x, y, 8 * scale), fill: paper, stroke: colour, width: 3 * scale },
  { path: `M${x - 5 * scale} ${y}h${10 * scale}M${x} ${y - 5 * scale}v${10 * scale}`, stroke: ink, width: 2 * scale },
];

/** @param {Panel} panel @returns {Shape[]} */
export function gaussianShapes({ payload: { classes }, theme, frame, history }) {
  return (history.model.gaussians ?? []).flatMap((gaussian, k) => {
    const rings = [1, 2].flatMap((radius) => {
      const path = `${polyline(ellipseOf(gaussian, radius).map((point) => toPixels(frame, ...point)))}z`;
      const width = (radius === 1 ? 3 : 1.6) * theme.scale;
      return [
        { path, stroke: theme.paper, width: width + 2, opacity: 0.7 },
        { path, stroke: classes[k].colour, width, mark: "ellipse" },
      ];
    });
    return [...rings, ...meanShapes(toPixels(frame, ...gaussian.mean), classes[k].colour, theme)];
  });
}

/** @param {Theme} theme @returns {LegendEntry} */
export const gaussianKey = (theme) => ({
  label: "mean; 1 and 2 standard deviations",
  mark: "ellipse",
  shapes: meanShapes([12, 12], theme.ink, { ...theme, scale: 1 }),
});
