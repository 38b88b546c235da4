"""Numbers as people type them, and as workings show them."""

import re
from collections.abc import Iterable
from fractions import Fraction
from unicodedata import normalize

from learning.errors import InputError

NUMBER = r"[-+−–]?\d{1,20}(?:[.,]\d{1,30})?(?:[eE][-+]?\d{1,3})?(?:/\d{1,20})?"
_WHOLE_NUMBER = re.compile(rf"{NUMBER}|[-+−–]?\.\d{{1,30}}")
_MAYBE_THOUSANDS = re.compile(r"[-+−–]?[1-9]\d{0,2}(?:,\d{3})+")


def read_number(text: str) -> float | None:
    """A number such as −0.04, 0,9, 2/3, ½ or 20%, or None if the text is not one."""
    text = re.sub(r"(?<![\d.,/])[¼-¾⅐-⅞](?!\d)", lambda sign: normalize("NFKC", sign[0]), text)
    digits = re.sub(r"\s*[/⁄]\s*", "/", text.strip().removesuffix("%").strip())
    if not _WHOLE_NUMBER.fullmatch(digits):
        return None
    above, _, below = digits.replace("−", "-").replace("–", "-").replace(",", ".").partition("/")
    divisor = int(below or 1) * (100 if text.rstrip().endswith("%") else 1)
    return float(above) / divisor if divisor else None


def refuse_thousands(text: str, place: str) -> None:
    """1,000 is a thousand in London and one in Berlin, so neither is guessed."""
    if _MAYBE_THOUSANDS.fullmatch(text):
        raise InputError(
            f"{place}: the comma in '{text}' could mark thousands or decimals. Write "
            f"{text.replace(',', '')} or {text.replace(',', '.', 1).replace(',', '')}."
        )


def refuse_rule_in_title(title: str, names: Iterable[str], place: str) -> None:
    """A title such as "Racing car, γ = 0.5" sets nothing, though its writer may think so."""
    for name in names:
        if match := re.search(rf"\b{name}(?: of| is)?[\s:=]+({NUMBER}|\.\d+)", title, re.I):
            raise InputError(
                f"{place}: this title mentions '{match[0]}', but a title sets nothing. Add the "
                f"line '{name}: {match[1]}', or put 'name:' before the title."
            )


def check_range(what: str, value: float, low: int, high: int) -> None:
    if not low <= value <= high:
        raise InputError(f"{what} must be from {low:,} to {high:,}, not {value}.")


def plain(value: float) -> str:
    """The text that reads back as the same number: 0.2, -1 or 2/3."""
    text = repr(float(value) + 0.0).removesuffix(".0")
    if len(text) > 12 and (fraction := Fraction(value).limit_denominator(100)).numerator:
        return str(fraction) if float(fraction) == value else text
    return text


def number(value: float, places: int = 4) -> str:
    """A short number, with a real minus sign."""
    text = f"{value:.{places}f}"
    text = text.rstrip("0").rstrip(".") if places else text
    return "0" if text == "-0" else text.replace("-", "−")


def signed(value: float, places: int = 4) -> str:
    return ("+" if value > 0 else "") + number(value, places)


def term(value: float) -> str:
    """A number within a sum: in brackets, if it is negative."""
    text = number(value)
    return f"({text})" if text.startswith("−") else text
