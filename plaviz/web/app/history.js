// @ts-check
// The browser's history. An event gets its entry at once, so that Back is right however late the server says where it led.
/** @import { Place } from "../types" */
import { takeOverHistory } from "./streamlit_internals.js";

const MOST_ENTRIES = 60; // browsers keep 50
const REST_MS = 250; // they also limit how often the address may change

export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** @param {Place | undefined} one @param {Place} other */
export const areOneScreen = (one, other) => one?.page === other.page && one.query === other.query && one.lesson === other.lesson && one.scene === other.scene;

export class BrowserHistory {
  /** @param {Record<string, Place>} places by entry @param {(entry: string) => void} onReturn */
  constructor(places, onReturn) {
    this.places = places;
    this.resting = 0;
    this.native = takeOverHistory(() => {
      onReturn(this.entry);
      this.show();
    });
  }

  /** @returns {string} */
  get entry() {
    if (!history.state?.entry) this.native.replaceState({ entry: newId() }, "");
    return history.state.entry;
  }

  /** @returns {Place | undefined} */
  get place() {
    return this.places[this.entry];
  }

  /** @returns {Place} */
  placeInAddress() {
    return { page: location.pathname.split("/").pop() || "compare", query: location.search.slice(1), position: "", lesson: null, scene: 0 };
  }

  /** All pages lie in one folder, and only the browser knows its path: a proxy may hide that from the server. */
  address(place = this.place) {
    if (!place) return location.href;
    const query = [place.standIn ?? place.query, place.position].filter(Boolean).join("&");
    return new URL(`./${place.page === "compare" ? "" : place.page}?${query}`, location.href).href;
  }

  push() {
    const address = this.address(this.place && { ...this.place, position: "" });
    this.show();
    this.native.pushState({ entry: newId() }, "", address);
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
    if (this.address() !== location.href) this.native.replaceState(history.state, "", this.address());
    for (const box of document.querySelectorAll("plaviz-control .link input")) /** @type {HTMLInputElement} */ (box).value = this.address();
  }
}
