// @ts-check
// The visitor's events, numbered, and sent with every report until the server has answered them. They outlast a reload.
/** @import { UserEvent, Answer, Tab } from "../types" */
import { areOneScreen, newId, BrowserHistory } from "./history.js";
import { KeptFiles, readStored, store } from "./storage.js";

const TAB_KEY = "plaviz-tab";
const LESSON_KEY = "plaviz-lesson";

export class EventLog {
  /** @param {(report: object) => void} send */
  constructor(send) {
    this.send = send;
    /** @type {Tab} */
    this.tab = readStored("sessionStorage", TAB_KEY) ?? { id: newId(), count: 1, pending: [], places: {}, kept: {} };
    this.files = new KeptFiles(this.tab.id);
    /** The server's last answer. @type {Answer | undefined} */
    this.answer = undefined;
    /** Nothing is sent before it is ready, and it goes first. @type {UserEvent | "unready" | null} */
    this.restoreRequest = "unready";
    this.isLessonKept = true;

    const isReturning = Boolean(history.state?.entry && this.tab.base);
    this.browserHistory = new BrowserHistory(this.tab.places, (entry) => this.returnTo(entry));
    // A link opens as it was sent: only the tab's files come along.
    if (!isReturning) {
      const { files, settings } = this.tab.kept;
      delete settings?.pin;
      Object.assign(this.tab, { pending: [], base: undefined, kept: { files, settings } });
    } else if (this.browserHistory.entry !== this.tab.entry) this.returnTo(this.browserHistory.entry);
    addEventListener("storage", ({ key }) => key === LESSON_KEY && this.add("stored lesson", readStored("localStorage", LESSON_KEY) ?? ""));
    addEventListener("pagehide", () => this.save());
  }

  get isStepPending() {
    return this.tab.pending.some(({ entry }) => entry);
  }

  /** @param {string} control @param {unknown} value @returns the event's number */
  add(control, value, isStep = false, entry = isStep ? this.browserHistory.push() : null) {
    this.tab.pending.push({ number: ++this.tab.count, control, value, entry });
    this.save();
    this.report();
    return this.tab.count;
  }

  /** @param {string} entry */
  returnTo(entry) {
    const isAwaited = this.tab.pending.some((event) => event.entry === entry);
    this.add("return", { entry, place: this.browserHistory.place ?? (isAwaited ? null : this.browserHistory.placeInAddress()) }, true, entry);
  }

  /** @param {string} position @param {number} screen */
  moveTo(position, screen) {
    if (screen === this.answer?.screen && !this.isStepPending) this.browserHistory.moveTo(position);
  }

  save() {
    this.tab.entry = this.browserHistory.entry;
    // Long settings can fill the storage, and the present matters more than the way back.
    store("sessionStorage", TAB_KEY, this.tab) || store("sessionStorage", TAB_KEY, { ...this.tab, places: {} });
  }

  report() {
    if (this.restoreRequest !== "unready") this.send({ to: this.answer?.visitor, events: [this.restoreRequest ?? [], this.tab.pending].flat() });
  }

  /** @param {Answer} answer */
  receive(answer) {
    const isNewSession = answer.visitor !== this.answer?.visitor;
    this.answer = answer;
    if (isNewSession) this.requestRestore(answer);
    else if (this.restoreRequest !== "unready" && answer.answered >= (this.restoreRequest?.number ?? 0)) this.adopt(answer);
  }

  /** Tells a server that doesn't know this visitor all that the last one did. @param {Answer} answer */
  async requestRestore(answer) {
    const { tab, browserHistory } = this;
    const lesson = readStored("localStorage", LESSON_KEY);
    this.restoreRequest = "unready";
    tab.base ??= browserHistory.placeInAddress();
    const [place, entry] = this.isStepPending ? [tab.base, null] : [browserHistory.place ?? tab.base, browserHistory.entry];
    const number = (tab.pending[0]?.number ?? tab.count + 1) - 1;
    const contents = await this.files.contents(tab.kept.files ?? {});
    if (answer.visitor !== this.answer?.visitor) return;
    const sceneIds = lesson === tab.lesson ? tab.kept.sceneIds : [];
    tab.lesson = lesson;
    this.restoreRequest = { number, control: "restore", value: { ...tab.kept, place, lesson, sceneIds, contents }, entry };
    this.report();
  }

  /** @param {Answer} answer */
  adopt(answer) {
    const { tab, browserHistory } = this;
    const done = [this.restoreRequest ?? [], tab.pending].flat().filter((event) => event !== "unready" && event.number <= answer.answered);
    for (const { entry, control } of /** @type {UserEvent[]} */ (done)) {
      // The player may have moved while the restore request was on its way.
      const moved = control === "restore" && entry && browserHistory.places[entry];
      if (entry && answer.historyEntries[entry]) browserHistory.record(entry, { ...answer.historyEntries[entry], ...(moved && { position: moved.position }) });
    }
    Object.assign(tab, { pending: tab.pending.filter(({ number }) => number > answer.answered), base: answer.place, kept: answer.kept });
    // After a reload no server could say where the earlier event led.
    for (const { control, value, entry } of tab.pending) if (control === "return" && entry) /** @type {any} */ (value).place ??= browserHistory.places[entry] ?? null;
    // An upload, say, changes the settings without having been a step.
    if (!this.isStepPending && !areOneScreen(browserHistory.place, answer.place)) browserHistory.record(browserHistory.push(), answer.place);
    browserHistory.show();
    if (answer.lesson !== null && answer.lesson !== tab.lesson) {
      tab.lesson = answer.lesson;
      this.isLessonKept = store("localStorage", LESSON_KEY, answer.lesson);
    }
    this.files.keepOnly(Object.values(answer.kept.files ?? {}));
    this.save();
    if (this.restoreRequest) {
      this.restoreRequest = null;
      // Streamlit repeats the last report with each request, and this one may hold whole files.
      if (Object.keys(answer.kept.files ?? {}).length) this.report();
    }
  }
}
