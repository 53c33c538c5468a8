"""Numbers and lists as people write them."""

from collections.abc import Sequence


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
    """For reading, with a true minus sign.

    >>> rounded(-113.49999999999), rounded(1234567.0)
    ('−113.5', '1234570')
    """
    return exact(float(f"{number:.{digits}g}")).replace("-", "−")


def quoted(names: Sequence[str], most: int = 6) -> str:
    """
    >>> quoted(["a", "b", "c"], most=2)
    '“a”, “b” and 1 more'
    """
    shown = [f"“{name}”" for name in names[:most]]
    if len(names) > most:
        shown.append(f"{len(names) - most:,} more")
    return " and ".join([", ".join(shown[:-1]), shown[-1]] if len(shown) > 1 else shown)


def signed(number: float, digits: int = 6) -> str:
    """
    >>> signed(1.0), signed(-1.0), signed(0.0)
    ('+1', '−1', '0')
    """
    return ("+" if number > 0 else "") + rounded(number, digits)
