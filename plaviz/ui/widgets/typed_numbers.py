"""Numbers as people type them into a box."""

import re

from plaviz.settings import RefusedValue

_GROUPED = r"-?[1-9]\d{{0,2}}(?:[{}]\d{{3}})+"  # thousands, parted by one of these marks


def plain_number(typed: str, is_whole: bool = False) -> str:
    """The same number as a link writes it. What is no number is left for the settings to refuse.

    >>> [plain_number(typed) for typed in ("0,5", "−2", "25%", "1,000.5", "1 000")], plain_number("1,000", True)
    (['0.5', '-2', '25e-2', '1000.5', '1000'], '1000')
    """
    text = re.sub(r"(?<=\d)[\s'’](?=\d{3}(?!\d))", "", typed.strip()).replace("−", "-")
    if is_whole and re.fullmatch(_GROUPED.format(",."), text):
        return re.sub("[,.]", "", text)
    if re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", text):
        raise RefusedValue.because(
            f"that may mean {text.replace(',', '')} or {float(text.replace(',', '.')):g}, so type one of those"
        )
    if re.fullmatch(_GROUPED.format(",") + r"(\.\d*)?", text):
        return text.replace(",", "")
    return re.sub(r"\s*%$", "e-2", text.replace(",", "."))


def plain_numbers(typed: str) -> str:
    """A comma without a space after it may be a decimal comma. It is read as one only where it surely is.

    >>> [plain_numbers(typed) for typed in ("0,5; 1,5", "0,01, 1,5, 10", "1 2 3", "1,2,3", "0.5,1, 2")]
    ['0.5,1.5', '0.01,1.5,10', '1,2,3', '1,2,3', '0.5,1,2']
    """
    text = typed.strip().strip("()[]").replace("−", "-")
    if ";" in text:
        return ",".join(plain_number(each) for each in text.split(";"))
    parts = re.split(r"\s*,\s+|\s+,?", text)
    if "." in text or not any("," in part for part in parts):
        return ",".join(parts)
    has_a_fraction = any(re.fullmatch(r"-?0,\d+", part) for part in parts)
    if len(parts) > 1 and has_a_fraction:
        return ",".join(map(plain_number, parts))
    if len(parts) > 1 or has_a_fraction or re.search(r",0\d", text):
        raise RefusedValue.because("a comma there may be a decimal comma, so part the numbers with semicolons")
    return text
