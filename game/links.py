"""Links, which look like `trees?v=1&table=dice`. The version also covers the seeded generators.

The usual start has no fields, so the modules that read and write them are imported on first use.
"""

from collections.abc import Collection, Mapping
from math import isfinite
from typing import TypeAlias

from learning.errors import InputError

VERSION = 1
LONGEST_LINK = 16_000
_LONGEST_PACKED = 1_000_000
_PLAIN = frozenset("abcdefghijklmnopqrstuvwxyz0123456789.,:")

Fields: TypeAlias = Mapping[str, str]


class LinkPartError(InputError):
    """Some fields of a link cannot be used. The rest of it is opened without them."""

    def __init__(self, message: str, *fields: str) -> None:
        super().__init__(message)
        self.fields = fields


def write_link(place: str, fields: Fields) -> str:
    if not fields:
        return place
    pairs = (f"{_quoted(name)}={_quoted(value)}" for name, value in fields.items() if name != "v")
    return "&".join([f"{place}?v={VERSION}", *pairs])


def _quoted(value: object) -> str:
    text = str(value)
    if _PLAIN.issuperset(text):  # as all the Warehouse's are, which has no `urllib` yet
        return text
    from urllib.parse import quote_plus

    return quote_plus(text, safe=",:")


def place_of(link: str) -> str:
    return link.partition("?")[0].strip("/ ").lower()


def fields_of(link: str) -> Fields:
    if len(link) > LONGEST_LINK:
        raise InputError(f"This link has {len(link):,} characters; the limit is {LONGEST_LINK:,}.")
    if "?" not in link:
        return {}
    from urllib.parse import parse_qsl

    fields = dict(parse_qsl(link.partition("?")[2], keep_blank_values=True))
    version = fields.pop("v", str(VERSION))
    if version != str(VERSION):
        raise InputError(
            f"This link has version {version[:20]!r}, and this game reads version {VERSION}. "
            "It is damaged, or from a newer release."
        )
    return fields


def number(fields: Fields, name: str, default: float, low: float, high: float) -> float:
    try:
        value = float(fields.get(name, default))
    except ValueError:
        raise _damaged(name, "a number") from None
    if not (isfinite(value) and low <= value <= high):
        raise _damaged(name, f"from {low:g} to {high:g}")
    return value


def whole(fields: Fields, name: str, default: int, low: int = 0, high: int = 10**12) -> int:
    value = number(fields, name, default, low, high)
    if value != int(value):
        raise _damaged(name, "a whole number")
    return int(value)


def choice(fields: Fields, name: str, default: str, allowed: Collection[str]) -> str:
    value = fields.get(name, default)
    for option in allowed:
        if option.casefold() == value.casefold():
            return value if value in allowed else option
    raise _damaged(name, f"one of {', '.join(allowed)}")


def pack(text: str, level: int = 9) -> str:
    """Text, such as a table or a world, made short and safe for a link."""
    import zlib
    from base64 import urlsafe_b64encode

    packed = zlib.compress(text.encode(errors="replace"), level)
    return urlsafe_b64encode(packed).decode().rstrip("=")


def unpack(fields: Fields, name: str) -> str:
    import zlib
    from base64 import urlsafe_b64decode

    inflater = zlib.decompressobj()
    try:
        packed = urlsafe_b64decode(fields.get(name, "").replace("+", "-").replace("/", "_") + "==")
        text = inflater.decompress(packed, _LONGEST_PACKED).decode()
    except (ValueError, zlib.error):
        raise _damaged(name, "whole") from None
    if not inflater.eof:
        raise _damaged(name, f"whole, and under {_LONGEST_PACKED:,} bytes")
    return text


def _damaged(name: str, wanted: str) -> InputError:
    return LinkPartError(f"This link is damaged: its '{name}' should be {wanted}.", name)
