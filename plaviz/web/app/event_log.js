// @ts-check
// The visitor's events, numbered, and sent with every report until the server has answered them. They outlast a reload.
// docs/architecture.md follows one of them there and back.
/** @import { Answer, Place, Stepping, Tab, UserEvent, View } from "../types" */
import { choicesAmong, readView, viewParameters, writeView } from "../screen/view.js";
import { areOneScreen, BrowserHistory, newId } from "./history.js";
import { Preview } from "./preview.js";
import { KeptFiles, LESSON_KEY, readStored, readTab, store, storeTab } from "./storage.js";

/** It dispatches "change" when the view, or the screen that it belongs to, may have changed. */
export class EventLog extends EventTarget {
  /** @param {(report: object) => void} send */
  constructor(send) {
    super();
    this.send = send;
    /** @type {Tab} */
    this.tab = readTab() ?? { id: newId(), count: 1, pending: [], places: {}, kept: {} };
    this.files = new KeptFiles(this.tab);
    /** The id of the server's session, and its last answer. @type {string | undefined} */
    this.visitor = undefined;
    /** @type {Answer | undefined} */
    this.answer = undefined;
    /** Nothing is sent before it is ready, and it goes first. @type {UserEvent | "unready" | null} */
    this.restoreRequest = "unready";
    /** Playing and dragging needn't trouble the server. It is told before the next event. @type {Partial<View>} */
    this.unsentView = {};
    /** Those of events that may change nothing. They enter the history once they have. @type {string[]} */
    this.unpushedEntries = [];
    this.isLessonKept = true;
    this.preview = new Preview(this);

    const isReturning = Boolean(history.state?.entry && this.tab.base);
    this.browserHistory = new BrowserHistory(this.tab.places, (entry) => this.returnTo(entry));
    const isAsking = new URLSearchParams(location.search).get("ask")?.toLowerCase() === "true";
    // A link opens as it was sent: only the tab's files come along.
    if (!isReturning) {
      const { files, settings } = this.tab.kept;
      delete settings?.pin;
      Object.assign(this.tab, { pending: [], base: undefined, kept: { files, settings, isAsking } });
    } else if (this.browserHistory.entry !== this.tab.entry) {
      this.tab.kept.isAsking ||= isAsking;
      this.returnTo(this.browserHistory.entry);
    }
    addEventListener("storage", ({ key }) => {
      if (key !== LESSON_KEY) return;
      this.tab.lesson = readStored("localStorage", LESSON_KEY) ?? "";
      this.add("stored lesson", this.tab.lesson);
    });
    addEventListener("pagehide", () => this.save(false));
  }

  /** A step is an event that leads to another place. */
  get isStepPending() {
    return this.tab.pending.some(({ entry }) => entry);
  }

  /** The server's, with the changes that it hasn't answered. @returns {View} */
  get view() {
    const parameters = new URLSearchParams(this.answer?.place.view);
    const pending = this.tab.pending.flatMap(({ control, value }) =>
      control === "view" ? Object.entries(/** @type {object} */ (value)) : [],
    );
    for (const [key, text] of pending) parameters.set(key, text);
    return { ...readView(String(parameters)), ...this.unsentView };
  }

  /** Whether a screen that the server sent is the one that the address names. @param {number} screen */
  isCurrent(screen) {
    return screen === this.answer?.screen && !this.isStepPending;
  }

  /** A place in an old screen's run must not land on the next, so of that only the choices count.
   * @param {Partial<View>} changes @param {number} screen */
  changeView(changes, screen) {
    const choices = choicesAmong(changes);
    if (this.isCurrent(screen)) {
      Object.assign(this.unsentView, changes);
      this.browserHistory.changeView(writeView(this.view));
      this.dispatchEvent(new Event("change"));
    } else Object.assign(this.unsentView, choices);
    // A picture may have to be made.
    if ("picture" in changes) {
      this.#appendView();
      this.#saveAndReport();
    }
  }

  /** A step gets its entry in the history at once, so that Back is right however late the answer is.
   * @param {string} control @param {unknown} value @param {Stepping} stepping @returns the event's number */
  add(control, value, stepping = "never") {
    this.#appendView();
    const entry = stepping === "never" ? null : newId();
    if (entry) this.unpushedEntries.push(entry);
    if (stepping === "surely") for (const each of this.unpushedEntries.splice(0)) this.browserHistory.push(each);
    this.#append(control, value, entry);
    this.#saveAndReport();
    return this.tab.count;
  }

  /** @param {string} entry */
  returnTo(entry) {
    const isAwaited = this.tab.pending.some((event) => event.entry === entry);
    // What was being typed was meant for the place that has been left.
    document.activeElement?.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" }));
    [this.unsentView, this.unpushedEntries] = [{}, []];
    this.#append(
      "return",
      { entry, place: this.browserHistory.place ?? (isAwaited ? null : this.browserHistory.placeInAddress()) },
      entry,
    );
    this.#saveAndReport();
  }

  /** The settings of a table of one's own name its columns and classes, so they go too. */
  forgetFiles() {
    const { places } = this.tab;
    for (const [entry, { query }] of Object.entries(places))
      if (new URLSearchParams(query).get("dataset") === "file") delete places[entry];
    this.files.eraseAll();
  }

  /** @param {string} control @param {unknown} value @param {string | null} entry */
  #append(control, value, entry) {
    this.tab.pending.push({ number: ++this.tab.count, control, value, entry });
  }

  #appendView() {
    if (!Object.keys(this.unsentView).length) return;
    this.#append(
      "view",
      viewParameters(this.unsentView),
      this.tab.pending.findLast(({ entry }) => entry)?.entry ?? null,
    );
    this.unsentView = {};
  }

  save(isOpen = true) {
    storeTab(Object.assign(this.tab, { entry: this.browserHistory.entry, isOpen }));
  }

  #saveAndReport() {
    this.save();
    if (this.restoreRequest !== "unready")
      this.send({ to: this.visitor, events: [this.restoreRequest ?? [], this.tab.pending].flat() });
  }

  /** A session that doesn't know the visitor yet sends only its id. @param {Answer} answer */
  receive(answer) {
    if (answer.visitor !== this.visitor) this.#requestRestore(answer.visitor);
    else if (answer.place && this.restoreRequest !== "unready" && answer.answered >= (this.restoreRequest?.number ?? 0))
      this.#adopt(answer);
  }

  /** Tells a new session where the visitor is, and all that the last one knew. @param {string} visitor */
  async #requestRestore(visitor) {
    const { tab, browserHistory } = this;
    [this.visitor, this.restoreRequest] = [visitor, "unready"];
    tab.base ??= browserHistory.placeInAddress();
    const { contents, hasStoredFiles } = await this.files.contents(Object.values(tab.kept.files ?? {}));
    if (visitor !== this.visitor) return;
    const [place, entry] = this.isStepPending
      ? [tab.base, null]
      : [browserHistory.place ?? tab.base, browserHistory.entry];
    const [number, lesson] = [(tab.pending[0]?.number ?? tab.count + 1) - 1, readStored("localStorage", LESSON_KEY)];
    const sceneIds = lesson === tab.lesson ? tab.kept.sceneIds : [];
    tab.lesson = lesson;
    this.restoreRequest = {
      number,
      control: "restore",
      value: { ...tab.kept, place, lesson, sceneIds, contents, hasStoredFiles },
      entry,
    };
    this.#saveAndReport();
  }

  /** @param {Answer} answer */
  #adopt(answer) {
    const { tab, browserHistory } = this;
    const restoreRequest = /** @type {UserEvent | null} */ (this.restoreRequest);
    // An upload, say, leads to another run without having been an event of ours.
    if (!restoreRequest && answer.screen !== this.answer?.screen) this.unsentView = choicesAmong(this.unsentView);
    const lastLesson = this.answer?.lesson;
    this.answer = answer;
    for (const { entry, number } of [restoreRequest ?? [], tab.pending].flat()) {
      if (entry && number <= answer.answered && answer.historyEntries[entry])
        this.#arrive(entry, answer.historyEntries[entry]);
    }
    Object.assign(tab, {
      pending: tab.pending.filter(({ number }) => number > answer.answered),
      base: answer.place,
      kept: answer.kept,
    });
    // After a reload no server could say where the earlier event led.
    for (const { control, value, entry } of tab.pending)
      if (control === "return" && entry) /** @type {any} */ (value).place ??= browserHistory.places[entry] ?? null;
    if (!this.isStepPending) {
      const isElsewhere = browserHistory.place && !areOneScreen(browserHistory.place, answer.place);
      browserHistory.record(isElsewhere ? browserHistory.push(newId()) : browserHistory.entry, {
        ...answer.place,
        view: writeView(this.view),
      });
    }
    browserHistory.isSecret = Boolean(answer.kept.isSecret);
    browserHistory.show();
    // Only this session's own edits are stored, each once. Anything else would write over another tab's.
    if (answer.lesson !== null && answer.lesson !== lastLesson) {
      tab.lesson = answer.lesson;
      this.isLessonKept = store("localStorage", LESSON_KEY, answer.lesson);
    }
    this.files.keepOnly(Object.values(answer.kept.files ?? {}));
    this.restoreRequest = null;
    // Streamlit repeats the last report with each request, and a restore request may hold whole files.
    if (restoreRequest && Object.keys(answer.kept.files ?? {}).length) this.#saveAndReport();
    else this.save();
    this.dispatchEvent(new Event("change"));
  }

  /** An event that was refused, or changed nothing, leaves no entry. @param {string} entry @param {Place} place */
  #arrive(entry, place) {
    const { browserHistory, unpushedEntries } = this;
    if (unpushedEntries.includes(entry)) {
      unpushedEntries.splice(unpushedEntries.indexOf(entry), 1);
      if (browserHistory.place && areOneScreen(browserHistory.place, place)) return;
      browserHistory.push(entry);
    }
    browserHistory.record(entry, place);
  }
}
