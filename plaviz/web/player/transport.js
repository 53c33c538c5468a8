// @ts-check
// The slider, buttons and keys that move through the run. They ask for a stop, and the view brings it.
/** @import { Replay } from "./replay.js" */
import { lastAtMost } from "./replay.js";
import { whole } from "../drawing/numbers.js";

const SPEEDS = [1, 3, 10, 30, 100, 300, 1_000, 3_000, 10_000, 30_000, 100_000, 300_000];
const SECONDS_FOR_A_RUN = 25;

export class Transport {
  /** @param {HTMLElement} root @param {Replay} replay @param {(stop: number) => void} onMove */
  constructor(root, replay, onMove) {
    this.root = root;
    this.replay = replay;
    this.onMove = onMove;
    this.slider = /** @type {HTMLInputElement} */ (root.querySelector("input[type=range]"));
    this.speed = /** @type {HTMLSelectElement} */ (root.querySelector(".speed"));
    this.stop = 0;
    this.animation = 0;
    /** @type {Record<string, () => void>} */
    this.actions = {
      play: () => (this.animation ? this.jump(this.stop) : this.play()),
      back: () => this.jump(this.stop - 1),
      forward: () => this.jump(this.stop + 1),
      first: () => this.jump(0),
      last: () => this.jump(this.replay.last),
      "previous-swap": () => this.jump(this.replay.swaps.findLast((swap) => swap < this.stop) ?? this.stop),
      "next-swap": () => this.jump(this.replay.swaps.find((swap) => swap > this.stop) ?? this.stop),
    };
    this.slider.addEventListener("input", () =>
      this.jump(lastAtMost(this.replay.positions, this.slider.valueAsNumber)),
    );
  }

  /** @param {Replay} replay @param {boolean} hidesLength as the speeds would tell it */
  load(replay, hidesLength) {
    this.pause();
    this.replay = replay;
    const length = replay.positions[replay.last];
    this.slider.max = String(length);
    const speeds = hidesLength ? SPEEDS : SPEEDS.filter((speed) => speed <= Math.max(10, length));
    const fitting = hidesLength ? SPEEDS[1] : speeds.find((speed) => speed * SECONDS_FOR_A_RUN >= length);
    this.speed.replaceChildren(
      ...speeds.map((speed) => new Option(`${whole(speed)} / s`, String(speed), false, speed === fitting)),
    );
  }

  /** A stop that playing didn't ask for ends the playing. @param {number} position */
  follow(position) {
    const stop = lastAtMost(this.replay.positions, position);
    if (stop !== this.stop) this.pause();
    this.stop = stop;
  }

  /** @param {number} stop */
  jump(stop) {
    this.pause();
    this.onMove(Math.max(0, Math.min(this.replay.last, stop)));
  }

  play() {
    if (this.stop === this.replay.last) this.jump(0);
    let [position, then] = [this.replay.positions[this.stop], performance.now()];
    const tick = (/** @type {number} */ now) => {
      // A hidden tab gets no frames; the cap keeps it from skipping ahead when it comes back.
      position += (Math.min(Math.max(now - then, 0), 250) / 1000) * Number(this.speed.value);
      then = now;
      this.stop = lastAtMost(this.replay.positions, position);
      if (this.stop === this.replay.last) this.pause();
      else this.animation = requestAnimationFrame(tick);
      this.onMove(this.stop);
    };
    this.animation = requestAnimationFrame(tick);
    this.#showPlaying(true);
  }

  pause() {
    cancelAnimationFrame(this.animation);
    this.animation = 0;
    this.#showPlaying(false);
  }

  /** Keys work in the player, and on the page while nothing else has the focus. @param {KeyboardEvent} event */
  isInUse(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    const isOurs =
      this.root.contains(target) ||
      (target.contains(this.root) && this.root.checkVisibility() && this.root.getBoundingClientRect().top > -100);
    return (
      isOurs &&
      !target.matches("select") &&
      !(event.key === " " && target.matches("button, [type=checkbox], [type=radio]"))
    );
  }

  /** @param {KeyboardEvent} event */
  hasKeys(event) {
    return this.replay.last > 0 && this.isInUse(event);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const [left, right] = event.shiftKey ? ["previous-swap", "next-swap"] : ["back", "forward"];
    const keys = { " ": "play", ArrowLeft: left, ArrowRight: right, Home: "first", End: "last" };
    const vertical = event.target === this.slider ? { ArrowDown: left, ArrowUp: right } : {};
    const action = /** @type {Record<string, string>} */ ({ ...keys, ...vertical })[event.key];
    const isChoosing = /** @type {HTMLElement} */ (event.target).matches("[type=radio]");
    if (!action || isChoosing || !this.hasKeys(event) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.actions[action]();
  }

  /** @param {boolean} isPlaying */
  #showPlaying(isPlaying) {
    this.root.classList.toggle("playing", isPlaying);
    this.root.querySelector("[data-action=play]")?.setAttribute("aria-label", isPlaying ? "Pause" : "Play");
  }
}
