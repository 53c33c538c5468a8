// @ts-check
// The screen for the value that a drag has reached. It isn't an event: only the drag's end is, so Back undoes it whole.
/** @import { EventLog } from "./event_log.js" */
/** @import { OwnPoint, Untyped } from "../types" */

/** @typedef {{ points?: OwnPoint[], [setting: string]: unknown }} Changes */

export class Preview {
  /** @param {EventLog} log */
  constructor(log) {
    this.log = log;
    this.isDragging = false;
    /** The latest, and those last sent to the server. @type {Changes | null} */
    this.changes = null;
    /** @type {Changes | null} */
    this.requested = null;
    /** It stands in for the screen of this number until the next one comes.
     * @type {{ screen: number, main: object, details: object } | null} */
    this.made = null;
    /** The server has none for the latest value. */
    this.isBehind = false;
    this.isFetching = false;
    this.frame = 0;
    log.addEventListener("change", () => this.#catchUp());
  }

  /** @param {Changes} changes */
  show(changes) {
    [this.changes, this.isDragging] = [changes, true];
    this.#catchUp();
  }

  /** After the drag's event has been logged, if it has one. */
  end() {
    this.isDragging = false;
    this.#notify();
  }

  /** What the server sent for a screen, with the preview in its place. @param {Untyped} sent */
  over(sent) {
    if (!this.made || this.made.screen !== sent.screen) return sent;
    const points = sent.points && { ...sent.points, all: this.changes?.points ?? sent.points.all };
    return { ...sent, ...(sent.deck ? this.made.main : this.made.details), points, isPreview: true };
  }

  /** One request at a time, so the latest value wins. */
  async #catchUp() {
    const { log } = this;
    if (!this.isDragging && !log.isStepPending) {
      this.isBehind = false;
      if (this.made?.screen === log.answer?.screen) this.made = null; // the drag has changed nothing
    }
    if (this.isFetching) return;
    this.isFetching = true;
    while (this.isDragging && this.changes !== this.requested && log.answer && !log.isStepPending) {
      const { screen } = log.answer;
      this.requested = this.changes;
      const made = await fetchPreview({ visitor: log.visitor, screen, changes: this.changes });
      if (!this.isDragging || !log.isCurrent(screen)) continue;
      this.isBehind = !made;
      if (made) this.made = { ...made, screen };
      this.#notify();
    }
    this.isFetching = false;
  }

  #notify() {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.log.dispatchEvent(new Event("change")));
  }
}

/** Nothing, if the run is slow or the server is out of reach. @param {object} request */
const fetchPreview = (request) =>
  fetch("./preview", { method: "POST", body: JSON.stringify(request) })
    .then((response) => response.json())
    .catch(() => null);
