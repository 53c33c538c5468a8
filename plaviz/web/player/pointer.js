// @ts-check
// What the pointer does: hovering, zooming, jumping along the trend, and drawing. A finger's swipe is left to scroll.
/** @import { Pair } from "../types" */
/** @import { Player } from "./player.js" */
/** @import { Stage } from "../drawing/stage.js" */
import { lastAtMost } from "./replay.js";
import { fromPixels, isInside, nearest } from "../drawing/shapes.js";
import { roundedIn } from "../screen/view.js";
import { describeErrors, describeExample } from "./words.js";

const DRAG_PIXELS = 5;

/** @typedef {(to: Pair, isDropped: boolean) => void} Drag */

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

/** @param {Player} player @param {Stage} stage
 * @param {{ hover: (at: Pair) => string[], click: (at: Pair) => void, grab: (from: Pair) => Drag }} actions */
function listen(player, stage, { hover, click, grab }) {
  /** @type {{ from: Pair, drag?: Drag } | null} */
  let press = null;
  /** @type {Pair} */
  let reached = [0, 0];
  const inFrame = (/** @type {PointerEvent} */ event) => {
    const [[x, y], { left, top, width, height }] = [stage.pixelOf(event), stage.frame];
    return /** @type {Pair} */ ([Math.min(Math.max(x, left), left + width), Math.min(Math.max(y, top), top + height)]);
  };
  const holdsPoint = (/** @type {Pair} */ at) =>
    player.panels.includes(stage) && player.ownPoints.find(stage.frame, at) !== undefined;
  // A finger on a point of one's own drags it, and must not scroll.
  stage.box.addEventListener(
    "touchmove",
    (event) => press && (press.drag || holdsPoint(press.from)) && event.preventDefault(),
    { passive: false },
  );
  stage.box.addEventListener("pointerdown", (event) => {
    player.root.focus({ preventScroll: true });
    press = !event.button && isInside(stage.frame, stage.pixelOf(event)) ? { from: stage.pixelOf(event) } : null;
    stage.box.setPointerCapture(event.pointerId);
  });
  stage.box.addEventListener("pointermove", (event) => {
    const at = stage.pixelOf(event);
    const mayDrag = event.pointerType !== "touch" || player.ownLine.handles || (press && holdsPoint(press.from));
    if (press && Math.hypot(at[0] - press.from[0], at[1] - press.from[1]) > DRAG_PIXELS) {
      press = mayDrag ? { ...press, drag: press.drag ?? grab(press.from) } : null;
    }
    reached = inFrame(event);
    press?.drag?.(reached, false);
    showTip(player, event, event.buttons || !isInside(stage.frame, at) ? [] : hover(at));
  });
  stage.box.addEventListener("pointerup", (event) => {
    if (press?.drag) press.drag(inFrame(event), true);
    else if (press) click(press.from);
    press = null;
  });
  stage.box.addEventListener("pointercancel", () => {
    press?.drag?.(reached, true);
    press = null;
  });
  stage.box.addEventListener("pointerleave", () => Object.assign(player.part(".tip"), { hidden: true }));
  stage.box.addEventListener("dblclick", () => player.resetZoom());
}

/** @param {Player} player @param {Stage} stage @param {Pair} from @param {"panels" | "trend"} what @returns {Drag} */
function zoomDrag(player, stage, from, what) {
  const [box, { frame }] = [player.part(".selection"), stage];
  const isUpright = what === "panels" && player.payload.projection.kind !== "line";
  stage.box.append(box);
  return (to, isDropped) => {
    const [left, right] = [from[0], to[0]].sort((a, b) => a - b);
    const [top, bottom] = isUpright ? [from[1], to[1]].sort((a, b) => a - b) : [frame.top, frame.top + frame.height];
    box.hidden = isDropped;
    Object.assign(box.style, {
      left: `${left}px`,
      top: `${top}px`,
      width: `${right - left}px`,
      height: `${bottom - top}px`,
    });
    if (!isDropped) return;
    player.root.append(box);
    if (Math.min(right - left, bottom - top) <= DRAG_PIXELS) return;
    const [[x1, y1], [x2, y2]] = [fromPixels(frame, [left, bottom]), fromPixels(frame, [right, top])].map((corner) =>
      roundedIn(frame, corner),
    );
    if (what === "trend") player.host.changeView({ trendZoom: [x1, Math.max(x2, x1 + 2)] });
    else if (x1 < x2 && y1 < y2) player.host.changeView({ zoom: isUpright ? [x1, x2, y1, y2] : [x1, x2] });
  };
}

/** @param {Player} player @param {number} model */
export function listenToPanel(player, model) {
  const [stage, { ownPoints, ownLine }] = [player.panels[model], player];
  listen(player, stage, {
    hover(at) {
      const { pixels, weights } = player.drawn[model];
      const found = nearest(
        Array.from({ length: pixels.length / 2 }, (_, i) => [pixels[2 * i], pixels[2 * i + 1]]),
        at,
      );
      return found.length && !player.payload.isAsking
        ? describeExample(player.payload, player.replay.histories[model], found[0], weights, found.length - 1)
        : [];
    },
    click: (at) => player.payload.points && !ownLine.handles && ownPoints.click(stage.frame, at),
    grab(from) {
      const point = player.payload.points ? ownPoints.find(stage.frame, from) : undefined;
      if (ownLine.handles) return ownLine.grab(stage.frame, from);
      return point === undefined ? zoomDrag(player, stage, from, "panels") : ownPoints.grab(stage, point);
    },
  });
}

/** @param {Player} player @param {number} index */
export function listenToTrend(player, index) {
  const stage = player.trends[index];
  const stopAt = (/** @type {Pair} */ at) => {
    const [{ replay, payload }, [x]] = [player, fromPixels(stage.frame, at)];
    const isByUpdate = player.charts[index].chart.clock === "update";
    return isByUpdate
      ? lastAtMost(replay.positions, Math.round(x))
      : lastAtMost(replay.times, Math.round(x) * payload.sizes[0]);
  };
  listen(player, stage, {
    hover: (at) => (player.payload.isAsking ? [] : describeErrors(player.payload, player.replay, stopAt(at))),
    click: (at) => player.transport.jump(stopAt(at)),
    grab: (from) => (player.payload.isAsking ? () => {} : zoomDrag(player, stage, from, "trend")),
  });
}
