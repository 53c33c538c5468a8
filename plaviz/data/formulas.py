"""Formulas such as abs(x1 - x2): read into a tree, and computed from a table's columns. None is run as Python.

sum     = product {("+" | "-") product}
product = signed {("*" | "/") signed}
signed  = ("+" | "-") signed | atom ["^" signed]
atom    = number | column | function "(" sum {"," sum} ")" | "(" sum ")"
"""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from plaviz.data.limits import MAX_MAGNITUDE
from plaviz.errors import InputError
from plaviz.words import exact, listed, quoted

MAX_FORMULAS = 20
MAX_LENGTH = 200
_MAX_DEPTH = 30

# web/drawing/features.js has the same.
FUNCTIONS: dict[str, np.ufunc] = {
    "abs": np.abs, "sqrt": np.sqrt, "exp": np.exp, "log": np.log, "sin": np.sin, "cos": np.cos, "tanh": np.tanh,
    "sign": np.sign, "min": np.minimum, "max": np.maximum,
}  # fmt: skip
_OPERATORS: dict[str, np.ufunc] = {"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "^": np.power}
_SPELLINGS = {"**": "^", "−": "-", "–": "-", "×": "*", "·": "*", "÷": "/"}
_POWERS = {"²": 2.0, "³": 3.0}
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_TOKEN = re.compile(
    r"(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)"
    r"|(?P<name>`[^`]+`|(?![²³])[^\W\d](?:(?![²³])[\w.])*)"
    r"|(?P<sign>\*\*|\S)"
)

Tree = float | str | tuple[Any, ...]  # a number; a column's name; or an operator or function, and its arguments
Column = NDArray[np.float64]


@dataclass(frozen=True)
class Formula:
    text: str  # also its column's name
    tree: Tree
    columns: tuple[str, ...]  # those that it reads

    def compute(self, columns: Mapping[str, Column]) -> Column:
        """It is missing where a cell that it reads is missing, and not a number where it has no value."""
        with np.errstate(all="ignore"):
            values = np.asarray(_value_of(self.tree, columns), float)
        return np.where(np.abs(values) <= MAX_MAGNITUDE, values, np.nan)

    def column_of(self, columns: Mapping[str, Column], row_numbers: NDArray[np.intp]) -> Column:
        """The same, but a row in which it has no value is refused."""
        is_missing, values = np.isnan([columns[name] for name in self.columns]).any(axis=0), self.compute(columns)
        if len(faulty := np.flatnonzero(np.isnan(values) & ~is_missing)):
            cells = listed([f"“{name}” is {exact(columns[name][faulty[0]])}" for name in self.columns[:3]])
            raise InputError(
                f"The formula “{self.text}” has no value in row {row_numbers[faulty[0]]:,}, where {cells}. It may "
                "divide by 0, take a root or logarithm that doesn't exist, or pass 10¹⁰⁰."
            )
        return np.where(is_missing, np.nan, values)


def _value_of(tree: Tree, columns: Mapping[str, Column]) -> Column | float:
    if not isinstance(tree, tuple):
        return columns[tree] if isinstance(tree, str) else tree
    operation, *arguments = tree
    return (_OPERATORS | FUNCTIONS)[operation](*(_value_of(each, columns) for each in arguments))


def split_formulas(text: str) -> list[str]:
    """Split at commas and semicolons, except those between brackets or backticks.

    >>> split_formulas("max(a, b), `c, d`^2")
    ['max(a, b)', '`c, d`^2']
    """
    parts, depth, start = [], 0, 0
    for found in re.finditer(r"`[^`]*`|[(),;\n]", text):
        depth += {"(": 1, ")": -1}.get(found[0], 0)
        if found[0] in ",;\n" and depth <= 0:
            parts.append(text[start : found.start()])
            start = found.end()
    return [part.strip() for part in [*parts, text[start:]] if part.strip()]


def read_formula(text: str, columns: Collection[str]) -> Formula:
    """
    >>> read_formula("-x₁² / 2", ["x1"]).tree
    ('/', ('*', -1.0, ('^', 'x1', 2.0)), 2.0)
    """
    if len(text) > MAX_LENGTH:
        raise InputError(f"A formula can have up to {MAX_LENGTH} characters, and “{text[:30]}…” has {len(text):,}.")
    parser = _Parser(text, columns)
    tree = parser.sum()
    if parser.next:
        raise parser.fault("there is no bracket to close" if parser.next == ")" else _stray(parser.next))
    if not parser.used:
        raise InputError(f"The formula “{text}” uses no column, so it is the same for every example.")
    return Formula(text, tree, tuple(dict.fromkeys(parser.used)))


def _stray(token: str) -> str:
    if token[0].isalnum() or token[0] == "(" or len(token) > 2:
        return "an operator is missing. Write * to multiply, and a name with spaces in backticks, as `petal width`"
    return "only + - * / ^, brackets and functions can stand here"


class _Parser:
    def __init__(self, text: str, columns: Collection[str]) -> None:
        self.text, self.columns, self.tokens = text, columns, list(_TOKEN.finditer(text))
        self.place = self.depth = 0
        self.used: list[str] = []

    @property
    def next(self) -> str:
        token = self.tokens[self.place][0] if self.place < len(self.tokens) else ""
        return _SPELLINGS.get(token, token)

    def take(self, *wanted: str) -> str:
        """The next token if it is one of these, and otherwise nothing."""
        if (token := self.next) not in wanted:
            return ""
        self.place += 1
        return token

    def fault(self, reason: str) -> InputError:
        where = "at its end"
        if self.next:
            where = f"at character {self.tokens[self.place].start() + 1}, “{self.tokens[self.place][0]}”"
        return InputError(f"The formula “{self.text}” has a fault {where}: {reason}.")

    def sum(self) -> Tree:
        return self._chain(self._product, "+", "-")

    def _product(self) -> Tree:
        return self._chain(self._signed, "*", "/")

    def _chain(self, operand: Callable[[], Tree], *operators: str) -> Tree:
        tree = operand()
        while operator := self.take(*operators):
            tree = (operator, tree, operand())
        return tree

    def _signed(self) -> Tree:
        self.depth += 1
        if self.depth > _MAX_DEPTH:
            raise self.fault("it is nested too deeply")
        if sign := self.take("+", "-"):
            tree = self._signed() if sign == "+" else ("*", -1.0, self._signed())
        else:
            tree = self._atom()
            if power := self.take("^", *_POWERS):
                tree = ("^", tree, _POWERS.get(power) or self._signed())
        self.depth -= 1
        return tree

    def _atom(self) -> Tree:
        if self.take("("):
            return self._closed(self.sum())
        kind, token = self.next and self.tokens[self.place].lastgroup, self.next
        if kind not in ("number", "name"):
            raise self.fault("a number, a column or a bracket is missing")
        if kind == "name" and self.text[self.tokens[self.place].end() :].lstrip().startswith("("):
            return self._call()
        atom = min(float(token), MAX_MAGNITUDE**2) if kind == "number" else self._column(token.strip("`"))
        self.place += 1
        return atom

    def _column(self, name: str) -> Tree:
        """In a table without a header, x1 is the first column."""
        plain = name.translate(_SUBSCRIPTS)
        for spelling in (name, plain, re.sub(r"^x(?=[0-9]+$)", "column ", plain)):
            if spelling in self.columns:
                self.used.append(spelling)
                return spelling
        if name in ("pi", "π"):
            return np.pi
        reason = f"there is no such column. There are {quoted(list(self.columns), most=8)}"
        if longer := next((each for each in self.columns if each.startswith(name) and not each.isidentifier()), None):
            reason = f"write such a name in backticks, as `{longer}`"
        raise self.fault(reason)

    def _call(self) -> Tree:
        if (name := self.next.lower()) not in FUNCTIONS:
            raise self.fault(f"there is no such function. There are {listed(list(FUNCTIONS))}")
        self.place += 2
        arguments = [self.sum()]
        if FUNCTIONS[name].nin == 2:
            if not self.take(","):
                raise self.fault(f"{name} takes two values, as in {name}(a, b)")
            arguments.append(self.sum())
        return self._closed((name, *arguments))

    def _closed(self, tree: Tree) -> Tree:
        if not self.take(")"):
            raise self.fault("a closing bracket is missing" if self.next in ("", ",") else _stray(self.next))
        return tree
