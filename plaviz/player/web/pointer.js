// @ts-check
// What the mouse does: hovering, zooming, jumping along the trend, and placing one's own points.
/** @import { OwnPoint, Pair } from "./types" */
/** @import { Player } from "./player.js" */
import { plotly } from "./plotting.js";
import { lastAtMost } from "./replay.js";
import { isInside } from "./scenes.js";
import { fromPixels, toPixels } from "./shapes.js";
import { describeErrors, describeRow } from "./words.js";

const REACH_PIXELS = 14;

/** @param {Player} player @param {MouseEvent} event @param {string[]} lines */
function showTip(player, event, lines) {
  const tip = player.part(".tip");
  tip.hidden = !lines.length;
  tip.textContent = lines.join("\n");
  const box = player.root.getBoundingClientRect();
  const [x, y] = [event.clientX - box.left, event.clientY - box.top];
  tip.style.left = `${Math.max(0, x + 16 + tip.offsetWidth > box.width ? x - 16 - tip.offsetWidth : x + 16)}px`;
  tip.style.top = `${Math.max(0, Math.min(y - 10, box.height - tip.offsetHeight))}px`;
}

/** The indexes of the points nearest to the pixel, if any is within reach. @param {Pair[]} points @param {Pair} pixel */
function nearest(points, [x, y]) {
  const distances = points.map((point) => Math.hypot(point[0] - x, point[1] - y));
  const least = Math.min(REACH_PIXELS, ...distances);
  return distances.flatMap((distance, index) => (distance <= least + 1e-6 ? [index] : []));
}

/** @param {Player} player @param {number} model */
export function listenToPanel(player, model) {
  const [stage, other] = [player.panels[model], player.panels[1 - model]];
  stage.box.addEventListener("pointermove", (event) => {
    const [{ pixels, weights }, pixel] = [player.drawn[model], stage.pixelOf(event)];
    const points = Array.from(player.replay.rows.labels, (_, row) => /** @type {Pair} */ ([pixels[2 * row], pixels[2 * row + 1]]));
    const rows = isInside(stage.frame, pixel) ? nearest(points, pixel) : [];
    showTip(player, event, rows.length ? describeRow(player.replay, rows[0], weights, rows.length - 1) : []);
  });
  stage.box.addEventListener("click", (event) => editPoints(player, model, stage.pixelOf(event)));
  stage.plot.on("plotly_relayouting", () => player.draw());
  stage.plot.on("plotly_doubleclick", () => player.resetZoom());
  stage.plot.on("plotly_relayout", () => {
    const { across, up } = stage.frame;
    if (String([across, up]) !== String([other.frame.across, other.frame.up])) {
      plotly().relayout(other.plot, { "xaxis.range": across, "yaxis.range": up });
    }
    player.draw();
  });
}

/** @param {Player} player */
export function listenToTrend(player) {
  const { box } = player.trend;
  const frameAt = (/** @type {MouseEvent} */ event) => {
    const [x] = fromPixels(player.trend.frame, player.trend.pixelOf(event));
    return lastAtMost(player.trendBy === "update" ? player.replay.updates : player.replay.epochs, Math.round(x));
  };
  box.addEventListener("pointerdown", (event) => player.transport.jump(frameAt(event)));
  box.addEventListener("pointermove", (event) => {
    if (event.buttons) player.transport.jump(frameAt(event));
    showTip(player, event, event.buttons ? [] : describeErrors(player.replay, frameAt(event)));
  });
}

/** A click removes the point under it, or adds one. @param {Player} player @param {number} model @param {Pair} pixel */
function editPoints(player, model, pixel) {
  const [{ payload, lastEdit }, { frame }] = [player, player.panels[model]];
  if (!payload.points || !isInside(frame, pixel)) return;
  // This click may come before the server has answered the last one, and must then build on that.
  const points = lastEdit && lastEdit.id !== payload.points.answered ? lastEdit.points : payload.points.all;
  const onAxes = (/** @type {number} */ x, /** @type {number} */ y) => /** @type {Pair} */ (payload.points?.isMirrored ? [y, x] : [x, y]);
  const [hit] = nearest(points.map(([x1, x2]) => toPixels(frame, ...onAxes(x1, x2))), pixel);
  const label = /** @type {HTMLInputElement} */ (player.part(".brush input:checked")).value;
  const [x1, x2] = onAxes(...fromPixels(frame, pixel)).map((value) => Math.round(value * 10) / 10);
  /** @type {OwnPoint[]} */
  const edited = hit === undefined ? [...points, [x1, x2, label]] : points.filter((_, index) => index !== hit);
  player.lastEdit = { id: String(Math.random()), points: edited };
  player.onPoints(player.lastEdit);
}
