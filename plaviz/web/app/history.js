// @ts-check
// The browser's history. An event gets its entry at once, so that Back is right however late the server says where it led.
/** @import { Place } from "../types" */

const MOST_ENTRIES = 60; // browsers keep 50
const REST_MS = 250; // they also limit how often the address may change

export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** @param {Place | undefined} one @param {Place} other */
export const areOneScreen = (one, other) => one?.page === other.page && one.query === other.query && one.lesson === other.lesson && one.scene === other.scene;

export class BrowserHistory {
  /** @param {Record<string, Place>} places by entry @param {(entry: string) => void} onReturn */
  constructor(places, onReturn) {
    this.places = places;
    /** The path of the first page. */
    this.root = "/";
    this.resting = 0;
    // Streamlit would add entries of its own, late, and answer Back with a request that names no event.
    history.pushState = history.replaceState = () => {};
    const returned = (/** @type {Event} */ event) => {
      event.stopImmediatePropagation();
      onReturn(this.entry);
      this.show();
    };
    addEventListener("popstate", returned, { capture: true });
  }

  /** @returns {string} */
  get entry() {
    if (!history.state?.entry) window.History.prototype.replaceState.call(history, { entry: newId() }, "");
    return history.state.entry;
  }

  /** @returns {Place | undefined} */
  get place() {
    return this.places[this.entry];
  }

  /** @param {string} path */
  pageAt(path) {
    return path.slice(this.root.length).replace(/\/$/, "") || "compare";
  }

  /** @returns {Place} */
  placeInAddress() {
    return { page: this.pageAt(location.pathname), query: location.search.slice(1), position: "", lesson: null, scene: 0 };
  }

  address(place = this.place) {
    if (!place) return location.href;
    const query = [place.standIn ?? place.query, place.position].filter(Boolean).join("&");
    return `${location.origin}${this.root}${place.page === "compare" ? "" : place.page}?${query}`;
  }

  push() {
    const address = this.address(this.place && { ...this.place, position: "" });
    this.show();
    window.History.prototype.pushState.call(history, { entry: newId() }, "", address);
    return this.entry;
  }

  /** @param {string} entry @param {Place} place */
  record(entry, place) {
    delete this.places[entry];
    this.places[entry] = place;
    for (const old of Object.keys(this.places).slice(0, -MOST_ENTRIES)) delete this.places[old];
  }

  /** @param {string} position */
  moveTo(position) {
    if (this.place) this.place.position = position;
    clearTimeout(this.resting);
    this.resting = setTimeout(() => this.show(), REST_MS);
  }

  show() {
    if (new URL(this.address()).href !== location.href) window.History.prototype.replaceState.call(history, history.state, "", this.address());
    for (const box of document.querySelectorAll("plaviz-control .link input")) /** @type {HTMLInputElement} */ (box).value = this.address();
  }
}
