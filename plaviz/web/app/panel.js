// @ts-check
// A <plaviz-control> that holds others. A part that stays is never moved, which would close its menu or end its focus.
/** @import { PanelSpec } from "../types" */
import { element } from "../drawing/dom.js";

/** A fold shows its parts once its key, as a title, has been clicked. @param {HTMLElement} root
 * @param {PanelSpec} first @returns {(spec: PanelSpec) => void} */
export function buildPanel(root, { key, look }) {
  /** @type {Map<string, HTMLElement>} */
  let shown = new Map();
  const holder = look === "fold" ? element("div") : root;
  root.replaceChildren(...(holder === root ? [] : [element("details", {}, element("summary", {}, key), holder)]));
  root.className = look;
  return ({ parts }) => {
    const next = new Map();
    for (const part of parts) {
      const name = `${part.kind} ${part.key}`;
      const made =
        shown.get(name) ??
        (part.kind === "words" ? element(part.tag, {}, part.key) : document.createElement("plaviz-control"));
      if (part.kind !== "words") made.setAttribute("spec", JSON.stringify(part));
      next.set(name, made);
    }
    for (const [name, gone] of shown) if (!next.has(name)) gone.remove();
    for (const [place, child] of [...next.values()].entries())
      if (holder.children[place] !== child) holder.insertBefore(child, holder.children[place] ?? null);
    shown = next;
  };
}
