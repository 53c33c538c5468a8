// @ts-check
// The browser's history. Each entry stands for a place: a page, its settings and view, and the scene being taught.
/** @import { Place } from "../types" */
import { takeOverHistory } from "./streamlit_internals.js";

const MAX_ENTRIES = 60; // browsers keep 50
const REST_MS = 350; // Safari allows 100 changes of the address in 30 seconds

export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** Whatever their views. @param {Place} one @param {Place} other */
export const areOneScreen = (one, other) =>
  one.page === other.page && one.query === other.query && one.lesson === other.lesson && one.scene === other.scene;

export class BrowserHistory {
  /** @param {Record<string, Place>} places by entry @param {(entry: string) => void} onReturn */
  constructor(places, onReturn) {
    this.places = places;
    /** Asking is in the address, but it belongs to no entry: Back must not reveal. */
    this.isSecret = false;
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

  /** The server parts the view from the settings. @returns {Place} */
  placeInAddress() {
    return {
      page: location.pathname.split("/").pop() || "compare",
      query: location.search.slice(1),
      view: "",
      lesson: null,
      scene: 0,
    };
  }

  /** All pages lie in one folder, and only the browser knows its path: a proxy may hide that from the server. */
  address(place = this.place) {
    if (!place) return location.href;
    const query = [place.standIn ?? place.query, this.isSecret ? "ask=true" : "", place.view].filter(Boolean).join("&");
    return new URL(`./${place.page === "compare" ? "" : place.page}?${query}`, location.href).href;
  }

  /** Until its place is recorded, it has the last one's address. @param {string} entry */
  push(entry) {
    this.show();
    this.native.pushState({ entry }, "");
    return entry;
  }

  /** @param {string} entry @param {Place} place */
  record(entry, place) {
    delete this.places[entry];
    this.places[entry] = place;
    for (const old of Object.keys(this.places).slice(0, -MAX_ENTRIES)) delete this.places[old];
  }

  /** At once, and then after each rest for as long as the view goes on changing. @param {string} view */
  changeView(view) {
    if (this.place) this.place.view = view;
    const showAndRest = () => {
      this.resting = this.show() ? setTimeout(showAndRest, REST_MS) : 0;
    };
    if (!this.resting) showAndRest();
  }

  /** @returns whether the address has changed */
  show() {
    if (this.address() === location.href) return false;
    this.native.replaceState(history.state, "", this.address());
    for (const box of document.querySelectorAll("plaviz-control .link input"))
      Object.assign(box, { value: this.address() });
    return true;
  }
}
