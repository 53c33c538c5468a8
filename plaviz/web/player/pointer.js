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
    const mayDrag =
      event.pointerType !== "touch" || player.ownLine.handles || player.turn || (press && holdsPoint(press.from));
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
  const isUpright = what === "panels" && player.payload.projection.kind === "plane";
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

/** @param {Player} player @param {Pair} from the camera's angles @param {Pair} by */
export function turnBy(player, [around, above], by) {
  const turn = [(around + by[0]) % 360, Math.min(90, Math.max(-90, above + by[1]))].map(
    (angle) => Math.round(angle) + 0,
  );
  player.host.changeView({ turn: /** @type {Pair} */ (turn) });
}

/** @param {Player} player @param {number} model */
export function listenToPanel(player, model) {
  const [stage, { ownPoints, ownLine, following }] = [player.panels[model], player];
  const examplesAt = (/** @type {Pair} */ at) => {
    const { pixels } = player.drawn[model];
    return nearest(
      Array.from({ length: pixels.length / 2 }, (_, i) => [pixels[2 * i], pixels[2 * i + 1]]),
      at,
    );
  };
  listen(player, stage, {
    hover(at) {
      const [found, { weights }] = [examplesAt(at), player.drawn[model]];
      stage.box.classList.toggle("on-example", found.length > 0);
      return found.length && !player.payload.isAsking
        ? describeExample(player.payload, player.replay.histories[model], found[0], weights, found.length - 1)
        : [];
    },
    click(at) {
      if (ownLine.handles) return;
      if (ownPoints.clickEdits) return ownPoints.click(stage.frame, at);
      // Of several at one spot, each click takes the next.
      const found = examplesAt(at);
      following.choose(found[(found.indexOf(following.example) + 1) % found.length]);
    },
    grab(from) {
      const [{ turn }, point] = [player, ownPoints.find(stage.frame, from)];
      if (turn) return ([x, y]) => turnBy(player, turn, [(from[0] - x) / 2, (y - from[1]) / 2]);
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
