r"""Formulas that were typed in TOML's double quotes, where \theta is a tab followed by "heta"."""

import re

from latex2mathml.symbols_parser import convert_symbol

_ESCAPES = {"\t": "t", "\b": "b", "\f": "f", "\r": "r", "\n": "n", "\x1b": "e"}
_FORMULA = re.compile(r"\$\$.+?\$\$|\$.+?\$", re.DOTALL)
_ESCAPED_WORD = re.compile(f"([{''.join(_ESCAPES)}])([A-Za-z]+)")


def with_commands_restored(words: str, file: str) -> str:
    r"""`file` is the text that `words` were read from. Only what it has with a backslash is restored.

    >>> with_commands_restored("$\theta \neq\nx$", r'say = "$\theta \neq\nx$"')
    '$\\theta \\neq\nx$'
    """

    def command(found: re.Match[str]) -> str:
        typed = f"\\{_ESCAPES[found[1]]}{found[2]}"
        # A new line inside a formula may be meant as one.
        is_command = found[1] != "\n" or typed in (r"\not", r"\nolimits") or convert_symbol(typed)
        is_typed_so = re.search(rf"(?<!\\){re.escape(typed)}(?![A-Za-z])", file)
        return typed if is_command and is_typed_so else found[0]

    return _FORMULA.sub(lambda formula: _ESCAPED_WORD.sub(command, formula[0]), words)
