// @ts-check
// A <plaviz-control> that holds others. A part that stays is never moved, which would close its menu or end its focus.
/** @import { PanelSpec } from "../types" */
import { element } from "../drawing/dom.js";

/** @param {HTMLElement} root @returns {(spec: PanelSpec) => void} */
export function buildPanel(root) {
  /** @type {Map<string, HTMLElement>} */
  let shown = new Map();
  root.replaceChildren();
  return ({ look, parts }) => {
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
      if (root.children[place] !== child) root.insertBefore(child, root.children[place] ?? null);
    root.className = look;
    shown = next;
  };
}
