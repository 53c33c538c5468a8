"""Numbers and lists as people write them."""

from collections.abc import Sequence
from math import isclose

_BOARD_DIGITS = 4
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def count_of(count: int, noun: str) -> str:
    """
    >>> count_of(1, "row"), count_of(1200, "row")
    ('1 row', '1,200 rows')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def exact(number: float) -> str:
    """The shortest text that reads back as this number.

    >>> exact(2.0), exact(0.1), exact(-0.0)
    ('2', '0.1', '0')
    """
    return repr(float(number) + 0.0).removesuffix(".0")


def rounded(number: float, digits: int = 6) -> str:
    """The number rounded for reading, with a true minus sign.

    >>> rounded(-113.49999999999), rounded(1234567.0)
    ('−113.5', '1234570')
    """
    return exact(float(f"{number:.{digits}g}")).replace("-", "−")


def short_number(number: float) -> str:
    """The number as scores and weights are written.

    >>> short_number(-0.123456), short_number(4.5678e21), short_number(2e-7)
    ('−0.1235', '4.568 × 10²¹', '2 × 10⁻⁷')
    """
    digits, power = f"{number:.{_BOARD_DIGITS - 1}e}".split("e")
    if -4 <= int(power) < 6:
        return rounded(number, _BOARD_DIGITS)
    return f"{rounded(float(digits))} × 10{str(int(power)).translate(SUPERSCRIPTS)}"


def equals(*numbers: float) -> str:
    """The sign for a sum on the board that has these numbers in it.

    >>> equals(0.1, 0.2, 0.1 + 0.2), equals(1, 3, 1 / 3)
    ('=', '≈')
    """
    return "=" if all(isclose(float(f"{each:.{_BOARD_DIGITS}g}"), each, rel_tol=1e-12) for each in numbers) else "≈"


def quoted(names: Sequence[str], most: int = 6) -> str:
    """
    >>> quoted(["a", "b", "c"], most=2)
    '“a”, “b” and 1 more'
    """
    shown = [f"“{name}”" for name in names[:most]]
    if len(names) > most:
        shown.append(f"{len(names) - most:,} more")
    return listed(shown)


def listed(items: Sequence[str]) -> str:
    """
    >>> listed(["a", "b", "c"])
    'a, b and c'
    """
    return " and ".join([", ".join(items[:-1]), items[-1]] if len(items) > 1 else items)


def signed(number: float) -> str:
    """
    >>> signed(1.0), signed(-1.0), signed(0.0)
    ('+1', '−1', '0')
    """
    return f"+{rounded(number)}" if number > 0 else rounded(number)


def capitalised(phrase: str) -> str:
    """The phrase as the start of a sentence. A name that is written in lower case stays so.

    >>> capitalised("the SVM"), capitalised("scikit-learn's perceptron")
    ('The SVM', "scikit-learn's perceptron")
    """
    return phrase if phrase.startswith("scikit-learn") else phrase[:1].upper() + phrase[1:]


def possessive(phrase: str) -> str:
    """
    >>> possessive("the pocket"), possessive("least squares")
    ("the pocket's", "least squares'")
    """
    return phrase + ("'" if phrase.endswith("s") else "'s")
