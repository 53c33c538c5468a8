// @ts-check
// What the browser keeps. It may refuse, when it is full or set to, and the app then works without.

const FILES_EXPIRE_MS = 4 * 60 * 60 * 1000;

/** @param {"sessionStorage" | "localStorage"} area @param {string} key @returns {any} */
export function readStored(area, key) {
  try {
    return JSON.parse(window[area].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {"sessionStorage" | "localStorage"} area @param {string} key @param {unknown} value @returns whether it is kept */
export function store(area, key, value) {
  try {
    window[area].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {IDBRequest} request @returns {Promise<any>} */
const outcomeOf = (request) => new Promise((onsuccess, onerror) => Object.assign(request, { onsuccess: () => onsuccess(request.result), onerror }));

/** One tab's files. Only that tab knows its id, so no other can ask for them. */
export class KeptFiles {
  /** @param {string} tab */
  constructor(tab) {
    this.tab = tab;
    /** @type {Promise<IDBDatabase> | undefined} */
    this.database = undefined;
  }

  /** @template T @param {(files: IDBObjectStore, uses: IDBObjectStore) => Promise<T>} work @returns {Promise<T | null>} */
  async transact(work) {
    try {
      this.database ??= outcomeOf(
        Object.assign(indexedDB.open("plaviz"), {
          onupgradeneeded: (/** @type {any} */ { target }) => ["files", "uses"].map((name) => target.result.createObjectStore(name)),
        }),
      );
      const transaction = (await this.database).transaction(["files", "uses"], "readwrite");
      const ended = new Promise((oncomplete, onabort) => Object.assign(transaction, { oncomplete, onabort }));
      return (await Promise.all([work(transaction.objectStore("files"), transaction.objectStore("uses")), ended]))[0];
    } catch {
      return null;
    }
  }

  /** @param {string} id @param {File} file */
  add(id, file) {
    return this.transact(async (files, uses) => {
      uses.put(Date.now(), [this.tab, id]);
      return outcomeOf(files.put(file, [this.tab, id]));
    });
  }

  /** Drops this tab's other files, and every tab's expired ones. @param {string[]} ids */
  keepOnly(ids) {
    return this.transact(async (files, uses) => {
      const [keys, times] = await Promise.all([outcomeOf(uses.getAllKeys()), outcomeOf(uses.getAll())]);
      for (const [k, key] of keys.entries()) {
        const isOwn = key[0] === this.tab;
        if (Date.now() - times[k] > FILES_EXPIRE_MS || (isOwn && !ids.includes(key[1]))) for (const each of [files, uses]) each.delete(key);
        else if (isOwn) uses.put(Date.now(), key);
      }
    });
  }

  /** @param {Record<string, string>} idsByRole */
  async contents(idsByRole) {
    await this.keepOnly(Object.values(idsByRole));
    /** @type {Record<string, { name: string, content: string }>} */
    const contents = {};
    for (const [role, id] of Object.entries(idsByRole)) {
      const file = await this.transact((files) => outcomeOf(files.get([this.tab, id])));
      const content = file && (await inBase64(file));
      if (content) contents[role] = { name: file.name, content };
    }
    return contents;
  }
}

/** @param {Blob} file @returns {Promise<string | undefined>} */
function inBase64(file) {
  const reader = new FileReader();
  reader.readAsDataURL(file);
  return new Promise((resolve) => reader.addEventListener("loadend", () => resolve(String(reader.result).split(",")[1])));
}
