// @ts-check
// What the browser keeps. It may refuse, when it is full or set to, and the app then works without.
/** @import { Tab } from "../types" */
import { newId } from "./history.js";

export const LESSON_KEY = "plaviz-lesson";
const TAB_KEY = "plaviz-tab";
const FILES_EXPIRE_MS = 4 * 60 * 60 * 1000;

/** @param {"sessionStorage" | "localStorage"} area @param {string} key @returns {any} */
export function readStored(area, key) {
  try {
    return JSON.parse(window[area].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {"sessionStorage" | "localStorage"} area @param {string} key @param {unknown} value
 * @returns whether it is kept */
export function store(area, key, value) {
  try {
    window[area].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @returns {Tab | null} */
export function readTab() {
  const tab = readStored("sessionStorage", TAB_KEY);
  if (!tab) return null;
  // Stored format 1 is migrated here. In it a place had only a `position`, and the tab had the picture in `focus`.
  const places = [
    ...Object.values(tab.places),
    tab.base,
    ...tab.pending.map((/** @type {any} */ { value }) => value?.place),
  ];
  for (const place of places) {
    const picture =
      tab.kept.focus && (place === tab.base || place === tab.places[tab.entry])
        ? new URLSearchParams({ view: tab.kept.focus })
        : "";
    if (place) place.view ??= [picture, place.position].filter(Boolean).join("&");
  }
  return tab;
}

/** Long settings can fill the storage, and the present matters more than the way back. @param {Tab} tab */
export const storeTab = (tab) =>
  store("sessionStorage", TAB_KEY, tab) || store("sessionStorage", TAB_KEY, { ...tab, places: {} });

/** @param {IDBRequest} request @returns {Promise<any>} */
const outcomeOf = (request) =>
  new Promise((onsuccess, onerror) => Object.assign(request, { onsuccess: () => onsuccess(request.result), onerror }));

/** One tab's files. They are stored under its id, so no other tab asks for them. While it is open, it holds them too,
 * and puts back any that have been erased: by another tab, or after four idle hours. */
export class KeptFiles {
  /** @param {Tab} tab */
  constructor(tab) {
    this.tab = tab;
    // A duplicate starts with a copy of an open tab's id. It needs its own, or it would erase that tab's files.
    this.isDuplicate = Boolean(tab.isOpen);
    /** By id. @type {Map<string, File>} */
    this.held = new Map();
    /** @type {Promise<IDBDatabase> | undefined} */
    this.database = undefined;
    this.otherTabs = Object.assign(new BroadcastChannel("plaviz-files"), {
      onmessage: () => this.keepOnly([...this.held.keys()]),
    });
  }

  /** @template T @param {(files: IDBObjectStore, uses: IDBObjectStore) => Promise<T>} work
   * @returns {Promise<T | null>} */
  async transact(work) {
    try {
      this.database ??= outcomeOf(
        Object.assign(indexedDB.open("plaviz"), {
          onupgradeneeded: (/** @type {any} */ { target }) =>
            ["files", "uses"].map((name) => target.result.createObjectStore(name)),
        }),
      );
      const transaction = (await this.database).transaction(["files", "uses"], "readwrite");
      const ended = new Promise((oncomplete, onabort) => Object.assign(transaction, { oncomplete, onabort }));
      return (await Promise.all([work(transaction.objectStore("files"), transaction.objectStore("uses")), ended]))[0];
    } catch {
      return null;
    }
  }

  /** @param {string} id @param {File} file @returns whether it is kept */
  async add(id, file) {
    this.held.set(id, file);
    return (await this.keepOnly([...this.held.keys()])) !== null;
  }

  /** Drops this tab's other files, and every tab's expired ones. @param {string[]} ids
   * @returns how many are left in all */
  keepOnly(ids) {
    for (const id of this.held.keys()) if (!ids.includes(id)) this.held.delete(id);
    return this.transact(async (files, uses) => {
      const [keys, times] = await Promise.all([outcomeOf(uses.getAllKeys()), outcomeOf(uses.getAll())]);
      const missing = new Map(this.held);
      for (const [k, key] of keys.entries()) {
        const isOwn = key[0] === this.tab.id;
        const isExpired = Date.now() - times[k] > FILES_EXPIRE_MS && !(isOwn && this.held.has(key[1]));
        if (isExpired || (isOwn && !ids.includes(key[1]))) for (const each of [files, uses]) each.delete(key);
        else if (isOwn) missing.delete(key[1]);
      }
      for (const [id, file] of missing) files.put(file, [this.tab.id, id]);
      for (const id of this.held.keys()) uses.put(Date.now(), [this.tab.id, id]);
      return outcomeOf(uses.count());
    });
  }

  /** Those of closed tabs too. */
  async eraseAll() {
    this.held.clear();
    await this.transact(async (files, uses) => [files.clear(), uses.clear()]);
    this.otherTabs.postMessage("erased");
  }

  /** By id, for a restore request. @param {string[]} ids */
  async contents(ids) {
    /** @type {Record<string, { name: string, content: string }>} */
    const contents = {};
    for (const id of new Set(ids)) {
      const file = this.held.get(id) ?? (await this.#read(id));
      const content = file && (await inBase64(file));
      if (!content) continue;
      contents[id] = { name: file.name, content };
      this.held.set(id, file);
    }
    if (this.isDuplicate) [this.tab.id, this.isDuplicate] = [newId(), false];
    return { contents, hasStoredFiles: Boolean(await this.keepOnly(ids)) };
  }

  /** A copy in memory, since the stored one may be erased while this tab holds it. @param {string} id */
  async #read(id) {
    const stored = await this.transact((files, uses) =>
      Promise.all([files, uses].map((each) => outcomeOf(each.get([this.tab.id, id])))),
    );
    const [file, time] = stored ?? [];
    if (!file || Date.now() - time > FILES_EXPIRE_MS) return null;
    return file.arrayBuffer().then(
      (/** @type {ArrayBuffer} */ bytes) => new File([bytes], file.name),
      () => null,
    );
  }
}

/** @param {Blob} file @returns {Promise<string | undefined>} */
function inBase64(file) {
  const reader = new FileReader();
  reader.readAsDataURL(file);
  return new Promise((resolve) =>
    reader.addEventListener("loadend", () => resolve(String(reader.result).split(",")[1])),
  );
}
