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
    """Commas part the numbers, unless semicolons or spaces alone do.

    >>> plain_numbers("0,5; 1,5"), plain_numbers("1 2 3"), plain_numbers("1,2, 3")
    ('0.5,1.5', '1,2,3', '1,2, 3')
    """
    text = typed.strip()
    if ";" in text:
        return ",".join(plain_number(each) for each in text.strip("()").split(";"))
    return text if "," in text else ",".join(text.split())
