"""Numbers as people write them: 1.5, 1,5, 1 200, 45%, £12 and 51 g."""

import re
from functools import cache
from math import isfinite
from typing import Any, NamedTuple

from learning.errors import InputError
from learning.tables.cells import clean, is_gap, is_missing, narrow, quoted, show

CURRENCIES = "$£€¥₹₩₽₺₪₫฿₴₦₱¢円元원"
_CURRENCY_NAMES = """USD EUR GBP CHF JPY INR PLN AUD CAD NZD CNY SEK NOK DKK CZK HUF BRL MXN ZAR
    Rs Rp kr zł Kč R$ US$ A$ AU$ C$ CA$ NZ$ HK$ S$""".split()  # noqa: SIM905

# Known units. Any other word is a unit only if a whole column has it: 3rd and 12A are codes.
_MEASURES = """mm cm dm m km nm µm in ft yd mi mg g kg t lb lbs oz ml mL cl dl l L cc ms s sec
    min h hr hrs yr yrs day days week weeks month months year years hour hours minute minutes
    second seconds gram grams m2 m² m³ cm² cm³ km² ha km/h m/s mph kph mpg rpm bpm hp kcal cal kJ
    mW W kW MW kWh MWh mV V mA mAh Hz kHz MHz GHz dB Pa hPa kPa bar psi mmHg ppm mg/dL mmol/L px
    kB KB MB GB TB Kg KG CM k K M bn % ‰ ° °C °F Ft"""
UNITS = frozenset([*_MEASURES.split(), *CURRENCIES, *_CURRENCY_NAMES])
# Each unit's sign, and its other names: in lower case, and without a last s.
_UNIT_NAMES = """$=usd=us$=dollar €=eur=euro £=gbp ₹=inr=rs zł=pln ¥=jpy=円 %=percent g=gram
    kg=kilogram=kilo m=metre=meter km=kilometre=kilometer cm=centimetre=centimeter mi=mile
    in=inch=inche ft=foot=feet l=litre=liter s=sec=second min=minute h=hr=hour yr=year"""
_SAME_UNIT = {name: same.split("=")[0] for same in _UNIT_NAMES.split() for name in same.split("=")}

_WRITTEN_NUMBER = (
    rf"(?P<sign>[-+]?)(?P<before>[%{CURRENCIES}]|[A-Z]{{1,2}}\$|Rs\.|"
    rf"(?:{'|'.join(map(re.escape, _CURRENCY_NAMES))})\.?(?= ))? ?"
    r"(?P<late_sign>-?)(?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9])?\.?)(?P<power>[eE][-+]?[0-9]+)?"
    r"(?P<after> ?[^-+0-9.,' ]\S{0,11})?"
)
_OTHER_UNIT = r" [^\W\d_]+| ?[^\W\d_]+/\w+|(?!st|nd|rd|th|more)[a-zµ]{2,}"
_DIGITS = {  # India groups its digits in twos: 1,20,000
    ".": r"(?:[0-9]*|[1-9][0-9]{0,2}(?:[,' ][0-9]{3})+|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3})"
    r"(?:\.[0-9]*)?",
    ",": r"(?:[0-9]*|[1-9][0-9]{0,2}(?:[.' ][0-9]{3})+)(?:,[0-9]+)?",
}
_PLAIN_DIGITS = {".": str.maketrans("", "", ",' "), ",": str.maketrans(",", ".", ".' ")}


class Number(NamedTuple):
    """A written number, read with a decimal point and with a decimal comma.

    1.5 has only the first reading, 1,5 only the second, and 1,500 has two that differ.
    """

    with_point: float | None
    with_comma: float | None
    unit: str  # such as %, £ or kg

    @property
    def proves(self) -> str:
        """The decimal mark, if only one gives a reading."""
        return "." if self.with_comma is None else "," if self.with_point is None else ""

    @property
    def ambiguous(self) -> bool:
        return not self.proves and self.with_point != self.with_comma

    def value(self, decimal: str) -> float:
        """Its one reading, or the one with this decimal mark."""
        value = self.with_comma if (self.proves or decimal) == "," else self.with_point
        assert value is not None
        return value


def read_number(text: str) -> Number | None:
    """The number in a cleaned cell, if it holds one."""
    text = narrow(text).replace("−", "-").replace("–", "-").replace("’", "'").replace("μ", "µ")
    if text[:1] == "(" and text[-1] == ")" and not text[1:-1].isdigit():  # a debt, in accounts
        text = "-" + text[1:-1]
    found = re.fullmatch(_WRITTEN_NUMBER, text) if len(text) <= 60 else None
    if not found or (found["sign"] and found["late_sign"]):
        return None
    after = found["after"] or ""
    if after and after.strip() not in UNITS and not re.fullmatch(_OTHER_UNIT, after):
        return None

    def reading(mark: str) -> float | None:
        if not re.fullmatch(_DIGITS[mark], found["digits"]):
            return None
        digits = found["digits"].translate(_PLAIN_DIGITS[mark]) + (found["power"] or "")
        signed = found["sign"] + found["late_sign"] + digits
        if digits.isdigit():  # a float would lose the last digits of a long one
            return int(signed)
        if not isfinite(value := float(signed)):
            return None
        return int(value) if value.is_integer() and abs(value) < 1e15 else value

    number = Number(reading("."), reading(","), (found["before"] or "").rstrip(".") + after.strip())
    return None if number.with_point is None and number.with_comma is None else number


def unit_key(unit: str) -> str:
    """What the spellings of one unit share: kg and KG, year and years, € and EUR."""
    if re.fullmatch("M|M(W|Wh|V|J|Pa|Hz)", unit):  # mega, not milli
        return unit
    key = unit.lower().removesuffix("s") if len(unit) > 2 else unit.lower()
    return _SAME_UNIT.get(key, key)


@cache
def is_money(unit: str) -> bool:
    return unit_key(unit) in map(unit_key, (*CURRENCIES, *_CURRENCY_NAMES))


class Numbers(NamedTuple):
    """Reads the cells of a column of numbers."""

    name: str
    unit: str | None = ""  # None if nobody knows what it was
    decimal: str = ""  # the mark that settles 1,250

    def read(self, cell: Any) -> float | None:
        """The number in a cell, or None if it is missing."""
        if is_missing(cell):
            return None
        if not isinstance(cell, str) and hasattr(cell, "__float__"):
            return cell if isinstance(cell, int) else float(cell)
        text = clean(str(cell))
        return None if is_gap(text) else self.settle(text, read_number(text))

    def settle(self, text: str, number: Number | None) -> float:
        """The value of a written number, if it fits this column."""
        if number and number.unit == self.unit and (self.decimal or not number.ambiguous):
            return number.value(self.decimal)
        found, name = quoted(text), quoted(self.name)
        if number is None:
            raise InputError(f"{found} is not a number, but column {name} holds numbers.")
        if number.ambiguous and not self.decimal and "," in text:
            readings = f"{show(number.with_comma)} or {show(number.with_point)}"
            raise InputError(f"{found} in column {name} could be {readings}. Write one of those.")
        value = number.value(self.decimal)
        if number.unit and not self.accepts(number.unit):
            has = f"is in {self.unit}" if self.unit else "has no unit"
            raise InputError(f"{found} is in {number.unit}, but column {name} {has}.")
        if self.unit == "%" and not number.unit and 0 < abs(value) <= 1:
            readings = f"{value * 100:g}% or {value:g}%"
            raise InputError(f"{found} in column {name} could be {readings}. Write one of those.")
        return value

    def accepts(self, unit: str) -> bool:
        """A column of bare numbers takes money, and a unit that its name states: mass_kg."""
        if self.unit is None:
            return True
        if self.unit:
            return unit_key(unit) == unit_key(self.unit)
        name = re.sub("percent(age)?|pct", " % ", self.name, flags=re.IGNORECASE)
        stated = re.split(r"[\s_.,()\[\]]+", name)
        return is_money(unit) or unit_key(unit) in map(unit_key, stated)
