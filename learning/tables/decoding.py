"""From a file's bytes to text. charset-normalizer names the encoding, and Python decodes it."""

import codecs
import re
from io import BytesIO, TextIOWrapper

from learning.errors import InputError
from learning.tables.limits import MAX_LINE
from learning.work import Work

# What spreadsheets and editors write. Among all encodings, a short file is often mistaken.
_ENCODINGS = [
    *("ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"),
    *("cp1252", "cp1250", "cp1251", "cp932", "gb18030", "cp949", "cp950"),
]
# Central European letters, as Western Europe's encoding shows them: "mały" becomes "ma³y".
_SIGN_IN_WORD = re.compile(r"[A-Za-zÀ-ÿ][£¥¯³¹¼¾¿][A-Za-zÀ-ÿ]")

_PIECE = 250_000  # characters
_BLOCK, _SAMPLE_BLOCKS = 4096, 32
# In each of the encodings, a character ends with these bytes, if they start at a multiple of four.
_BLOCK_END = re.compile(rb"(?:....)*?...[\0-/]", re.DOTALL)


def decoding(data: bytes, name: str) -> Work[tuple[list[str], str]]:
    """The text in a file, as pieces that end where lines do, and the name of its encoding."""
    encoding = yield from _naming_encoding((yield from _sampling(data)), name)
    stream = TextIOWrapper(BytesIO(data), encoding, newline="")
    pieces: list[str] = []
    yield 0.0
    try:
        while piece := stream.read(_PIECE) + stream.readline(MAX_LINE + 1):
            pieces.append(piece if pieces else piece.lstrip("\ufeff"))
            yield 0.0
    except UnicodeError:
        line = sum(piece.count("\n") for piece in pieces) + 1
        raise InputError(
            f"{name} is mostly {encoding} text, but some of it after line {line:,} is not. "
            "Save it as UTF-8."
        ) from None
    return pieces or [""], encoding


def _sampling(data: bytes) -> Work[bytes]:
    """All of a small file. Of a large one, the start and some blocks that are not plain ASCII.

    The library reads only a few places in what it is given, and so would miss rare letters.
    """
    if len(data) <= _BLOCK * _SAMPLE_BLOCKS:
        return data
    telling, start = [], 0
    for count in range(len(data) // _BLOCK + 1):
        found = _BLOCK_END.match(data, start + _BLOCK, start + 8 * _BLOCK)
        block = slice(start, found.end() if found else start + 8 * _BLOCK)
        if not start or not data[block].isascii():
            telling.append(block)
        start = block.stop
        if count % 500 == 0:
            yield 0.0
    return b"".join([data[block] for block in telling[:: len(telling) // _SAMPLE_BLOCKS + 1]])


def _naming_encoding(data: bytes, name: str) -> Work[str]:
    from charset_normalizer import from_bytes

    for encoding in () if data.isascii() else _ENCODINGS:
        codecs.lookup(encoding)  # or the one call would have to import them all
        yield 0.0
    fits = from_bytes(data, threshold=10, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
    if not fits:
        raise InputError(f"{name} is not text, and not an .xlsx workbook.")
    yield 0.0
    # A table has too little prose to go by, so the commoner encoding wins over the better guess.
    best = min(
        fits,
        key=lambda fit: (
            "utf_8" not in fit.could_be_from_charset or b"\0" in data[:8],
            round(fit.chaos, 1),
            bool(_SIGN_IN_WORD.search(str(fit))),
            "cp1252" not in fit.could_be_from_charset,
        ),
    )
    return best.encoding
