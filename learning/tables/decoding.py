"""From a file's bytes to text. chardet names the encoding, and Python decodes it."""

from learning.errors import InputError


def decode(data: bytes, name: str) -> tuple[str, str]:
    """The text in a file, and the name of its encoding."""
    from chardet import EncodingEra, detect  # here, so that the page fetches it only for a file

    era = EncodingEra.MODERN_WEB | EncodingEra.LEGACY_ISO
    found = detect(data, encoding_era=era, max_bytes=len(data) + 1, no_match_encoding=None)
    encoding = found["encoding"]
    if encoding is None:
        raise InputError(f"{name} is not text, and not an .xlsx workbook.")
    try:
        return data.decode(encoding).lstrip("\ufeff"), encoding
    except UnicodeError:
        raise InputError(
            f"{name} is mostly {encoding} text, but not all. Save it as UTF-8."
        ) from None
