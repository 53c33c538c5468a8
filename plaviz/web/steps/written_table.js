// @ts-check
// The worked steps as a table for a model answer. Users' text stays text.

const SUPERSCRIPTS = "⁻⁰¹²³⁴⁵⁶⁷⁸⁹";
/** @type {Record<string, string>} */
const IN_LATEX = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  "−": "$-$",
  "×": "$\\times$",
};

/** @param {string[]} head @param {string[][]} rows */
export function asMarkdown(head, rows) {
  const line = (/** @type {string[]} */ cells) =>
    `| ${cells.map((cell) => cell.replace(/[\\|*_`[\]<>$~&]/g, "\\$&").replace(/\s+/g, " ")).join(" | ")} |\n`;
  return [head, head.map(() => "--:"), ...rows].map(line).join("");
}

/** @param {string[]} head @param {string[][]} rows */
export function asLatex(head, rows) {
  const power = (/** @type {string} */ digits) =>
    `$^{${[...digits].map((digit) => "-0123456789"[SUPERSCRIPTS.indexOf(digit)]).join("")}}$`;
  const text = (/** @type {string} */ cell) =>
    cell
      .replace(/[\\~^<>|−×&%$#_{}]/g, (sign) => IN_LATEX[sign] ?? `\\${sign}`)
      .replace(new RegExp(`[${SUPERSCRIPTS}]+`, "g"), power)
      .replace(/\s+/g, " ");
  const line = (/** @type {string[]} */ cells) => `${cells.map(text).join(" & ")} \\\\\n`;
  return `\\begin{tabular}{${"r".repeat(head.length)}}\n${line(head)}\\hline\n${rows.map(line).join("")}\\end{tabular}\n`;
}
