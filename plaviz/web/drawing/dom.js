// @ts-check
// Making elements. Users' text only ever goes into the page as text.

/** @template {keyof HTMLElementTagNameMap} Tag @param {Tag} tag @param {object} properties
 * @param {(Node | string)[]} children */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (made);
}

/** @param {string} html one element of our own markup */
export const fromMarkup = (html) => /** @type {HTMLElement} */ (element("div", { innerHTML: html }).firstElementChild);

/** @param {Element} root @param {string} selector
 * @returns {HTMLInputElement} which has the properties of most others */
export const find = (root, selector) => /** @type {HTMLInputElement} */ (root.querySelector(selector));

/** @param {HTMLElement} target @param {string} text */
export function write(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** A menu that is open would close, or lose its place, so equal options are left alone.
 * @param {HTMLElement} menu @param {[value: string, title: string][]} options @returns whether they are new */
export function fillOptions(menu, options) {
  const content = JSON.stringify(options);
  if (menu.dataset.content === content) return false;
  menu.dataset.content = content;
  menu.replaceChildren(...options.map(([value, title]) => new Option(title, value)));
  return true;
}

/** @param {Blob} content @param {string} name */
export function saveFile(content, name) {
  const href = URL.createObjectURL(content);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Text that changes at every step would shake the page, so its box may grow and never shrinks. */
export class GrowingBox {
  /** @param {HTMLElement} box */
  constructor(box) {
    this.box = box;
    this.longest = 0;
    this.look = "";
  }

  /** @param {string} look when this changes, the box starts again from its own height */
  restartFor(look) {
    if (look !== this.look) [this.look, this.longest, this.box.style.minHeight] = [look, 0, ""];
    this.grow();
  }

  grow() {
    const length = this.box.textContent?.length ?? 0;
    if (length <= this.longest) return;
    this.longest = length;
    const { alignSelf } = this.box.style;
    this.box.style.alignSelf = "start"; // its own height, and not what its row stretches it to
    Object.assign(this.box.style, { minHeight: `${this.box.getBoundingClientRect().height}px`, alignSelf });
  }
}
