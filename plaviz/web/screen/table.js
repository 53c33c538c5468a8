// @ts-check
// A table's block as an element.
/** @import { Cell, Table } from "../types" */
import { element } from "../drawing/dom.js";

/** @param {Cell} cell @returns {Node | string} */
function contentOf(cell) {
  if (typeof cell === "string") return cell;
  if (Array.isArray(cell)) return element("span", { className: "keyed" }, ...cell.map(contentOf));
  if (cell.image) return element("img", { src: cell.image, alt: cell.text });
  if (cell.shade !== null) return cell.text;
  if (cell.bar === null)
    return element("span", { className: "plaviz-model", style: `--model: ${cell.colour}` }, cell.text);
  const style = `margin-left: ${50 + 50 * Math.min(cell.bar, 0)}%; width: ${50 * Math.abs(cell.bar)}%; background: ${cell.colour}`;
  return element(
    "span",
    { className: "bar" },
    element("span", {}, cell.text),
    element("span", {}, element("b"), element("i", { style })),
  );
}

/** @param {Cell} cell @param {"col" | "row" | null} scope */
function cellElement(cell, scope) {
  const made = scope && cell ? element("th", { scope }, contentOf(cell)) : element("td", {}, contentOf(cell));
  if (typeof cell === "object" && "shade" in cell && cell.shade) {
    // A single example among many still shows.
    made.style.background = `color-mix(in srgb, ${cell.colour} ${12 + 48 * cell.shade}%, transparent)`;
  }
  return made;
}

/** @param {Table} table */
export function tableElement({ head, rows, caption, look }) {
  const lines = rows.map((cells) =>
    element("tr", {}, ...cells.map((cell, k) => cellElement(cell, k || look === "lines" ? null : "row"))),
  );
  const made = element("table", { className: `plaviz ${look}` }, element("tbody", {}, ...lines));
  if (head.length)
    made.prepend(element("thead", {}, element("tr", {}, ...head.map((cell) => cellElement(cell, "col")))));
  if (caption) made.prepend(element("caption", {}, caption));
  return made;
}
