import assert from "node:assert/strict";
import { test } from "node:test";
import { asLatex, asMarkdown } from "../../plaviz/web/steps/written_table.js";

const [HEAD, ROWS] = [["step", "actual"], [["−2 × 10⁻⁵", "a|b_<i> & 5% \\x"]]];

test("a Markdown table keeps a class's name as text", () => {
  assert.equal(
    asMarkdown(HEAD, ROWS),
    "| step | actual |\n| --: | --: |\n| −2 × 10⁻⁵ | a\\|b\\_\\<i\\> \\& 5% \\\\x |\n",
  );
});

test("a LaTeX table has its signs in math mode, and no command from a class's name", () => {
  const line =
    "$-$2 $\\times$ 10$^{-5}$ & a\\textbar{}b\\_\\textless{}i\\textgreater{} \\& 5\\% \\textbackslash{}x \\\\\n";
  assert.equal(asLatex(HEAD, ROWS), `\\begin{tabular}{rr}\nstep & actual \\\\\n\\hline\n${line}\\end{tabular}\n`);
});
