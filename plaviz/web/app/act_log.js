// @ts-check
// The visitor's acts, numbered, and sent with every report until the server has answered them. They outlast a reload.
/** @import { Act, Answer, Tab } from "../types" */
import { areOneScreen, newId, Trail } from "./history.js";
import { KeptFiles, readStored, store } from "./storage.js";

const TAB_KEY = "plaviz-tab";
const LESSON_KEY = "plaviz-lesson";

export class ActLog {
  /** @param {(report: object) => void} send */
  constructor(send) {
    this.send = send;
    /** @type {Tab} */
    this.tab = readStored("sessionStorage", TAB_KEY) ?? { id: newId(), count: 1, pending: [], places: {}, kept: {} };
    this.files = new KeptFiles(this.tab.id);
    /** The server's last answer. @type {Answer | undefined} */
    this.answer = undefined;
    /** Nothing is sent before it is ready, and it goes first. @type {Act | "unready" | null} */
    this.greeting = "unready";
    this.isLessonKept = true;

    const isReturning = Boolean(history.state?.entry && this.tab.base);
    this.trail = new Trail(this.tab.places, (entry) => this.returnTo(entry));
    // A link opens as it was sent: only the tab's files come along.
    if (!isReturning) {
      const { files, settings } = this.tab.kept;
      delete settings?.pin;
      Object.assign(this.tab, { pending: [], base: undefined, kept: { files, settings } });
    } else if (this.trail.entry !== this.tab.entry) this.returnTo(this.trail.entry);
    addEventListener("storage", ({ key }) => key === LESSON_KEY && this.add("stored lesson", readStored("localStorage", LESSON_KEY) ?? ""));
    addEventListener("pagehide", () => this.save());
  }

  get isStepPending() {
    return this.tab.pending.some(({ entry }) => entry);
  }

  /** @param {string} control @param {unknown} value @returns the act's number */
  add(control, value, isStep = false, entry = isStep ? this.trail.push() : null) {
    this.tab.pending.push({ number: ++this.tab.count, control, value, entry });
    this.save();
    this.report();
    return this.tab.count;
  }

  /** @param {string} entry */
  returnTo(entry) {
    const isAwaited = this.tab.pending.some((act) => act.entry === entry);
    this.add("return", { entry, place: this.trail.place ?? (isAwaited ? null : this.trail.placeInAddress()) }, true, entry);
  }

  /** @param {string} position @param {number} screen */
  moveTo(position, screen) {
    if (screen === this.answer?.screen && !this.isStepPending) this.trail.moveTo(position);
  }

  save() {
    this.tab.entry = this.trail.entry;
    // Long settings can fill the storage, and the present matters more than the way back.
    store("sessionStorage", TAB_KEY, this.tab) || store("sessionStorage", TAB_KEY, { ...this.tab, places: {} });
  }

  report() {
    if (this.greeting !== "unready") this.send({ to: this.answer?.visitor, acts: [this.greeting ?? [], this.tab.pending].flat() });
  }

  /** @param {Answer} answer */
  receive(answer) {
    const isStranger = answer.visitor !== this.answer?.visitor;
    this.answer = answer;
    this.trail.root = answer.root;
    if (isStranger) this.greet(answer);
    else if (this.greeting !== "unready" && answer.answered >= (this.greeting?.number ?? 0)) this.adopt(answer);
  }

  /** Tells a server that doesn't know this visitor all that the last one did. @param {Answer} answer */
  async greet(answer) {
    const { tab, trail } = this;
    const lesson = readStored("localStorage", LESSON_KEY);
    if (!tab.base && !lesson && !tab.pending.length && !Object.keys({ ...tab.kept.files, ...tab.kept.settings }).length) {
      this.greeting = null;
      trail.record(trail.entry, answer.place);
      return this.adopt(answer);
    }
    this.greeting = "unready";
    tab.base ??= trail.placeInAddress();
    const [place, entry] = this.isStepPending ? [tab.base, null] : [trail.place ?? tab.base, trail.entry];
    const number = (tab.pending[0]?.number ?? tab.count + 1) - 1;
    const contents = await this.files.contents(tab.kept.files ?? {});
    if (answer.visitor !== this.answer?.visitor) return;
    const sceneIds = lesson === tab.lesson ? tab.kept.sceneIds : [];
    tab.lesson = lesson;
    this.greeting = { number, control: "greeting", value: { ...tab.kept, place, lesson, sceneIds, contents }, entry };
    this.report();
  }

  /** @param {Answer} answer */
  adopt(answer) {
    const { tab, trail } = this;
    const done = [this.greeting ?? [], tab.pending].flat().filter((act) => act !== "unready" && act.number <= answer.answered);
    for (const { entry, control } of /** @type {Act[]} */ (done)) {
      // The player may have moved while the greeting was on its way.
      const moved = control === "greeting" && entry && trail.places[entry];
      if (entry && answer.trail[entry]) trail.record(entry, { ...answer.trail[entry], ...(moved && { position: moved.position }) });
    }
    Object.assign(tab, { pending: tab.pending.filter(({ number }) => number > answer.answered), base: answer.place, kept: answer.kept });
    // After a reload no server could say where the earlier act led.
    for (const { control, value, entry } of tab.pending) if (control === "return" && entry) /** @type {any} */ (value).place ??= trail.places[entry] ?? null;
    // An upload, say, changes the settings without having been a step.
    if (!this.isStepPending && !areOneScreen(trail.place, answer.place)) trail.record(trail.push(), answer.place);
    trail.show();
    if (answer.lesson !== null && answer.lesson !== tab.lesson) {
      tab.lesson = answer.lesson;
      this.isLessonKept = store("localStorage", LESSON_KEY, answer.lesson);
    }
    this.files.keepOnly(Object.values(answer.kept.files ?? {}));
    this.save();
    if (this.greeting) {
      this.greeting = null;
      // Streamlit repeats the last report with each request, and this one may hold whole files.
      if (Object.keys(answer.kept.files ?? {}).length) this.report();
    }
  }
}
