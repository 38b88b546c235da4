"""Any text as LaTeX that prints it, runs nothing, and compiles with a plain pdfLaTeX.

pdfLaTeX's standard fonts have only Latin letters. Other text is written as `\\foreign{own}{latin}`:
the source keeps it as it is, and pdfLaTeX prints its stand-in.
"""

import unicodedata
from functools import lru_cache
from itertools import groupby

SIGNS = {
    **{"−": "-", "×": r"\times", "·": r"\cdot", "≥": r"\geq", "≤": r"\leq", "≠": r"\neq"},
    **{"≈": r"\approx", "←": r"\leftarrow", "→": r"\rightarrow", "↑": r"\uparrow"},
    **{"↓": r"\downarrow", "↗": r"\nearrow", "↘": r"\searrow", "↙": r"\swarrow"},
    **{"↖": r"\nwarrow", "²": "{}^2", "′": "{}'", "∧": r"\wedge", "√": r"\surd", "∞": r"\infty"},
    **{"α": r"\alpha", "γ": r"\gamma", "χ": r"\chi", "Σ": r"\Sigma", "σ": r"\sigma", "π": r"\pi"},
    **{chr(0x2080 + digit): f"{{}}_{digit}" for digit in range(10)},
}
_TEXT = {
    **{sign: "\\" + sign for sign in "#$%&_{}"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "`": r"\textasciigrave{}", "-": "-{}"},
    **{"[": "{[}", "]": "{]}", "*": "{*}", '"': r"\textquotedbl{}", "\xa0": "~"},
    **{letter: letter for letter in "“”‘’„–—…«»°£€§¿¡ȘșȚț"},
    **{sign: f"${math}$" for sign, math in SIGNS.items()},
}
_LACKING = "ĦħĸĿŀŉŦŧſ"  # of the Latin letters up to U+017F
_GREEK = "αβγδεζηθικλμνξοπρςστυφχψω", "a v g d e z i th i k l m n x o p r s s t y f ch ps o"
_CYRILLIC = (
    "абвгдеёжзийклмнопрстуфхцчшщъыьэюяєіїґђјљњћџ",
    "a b v g d e yo zh z i y k l m n o p r s t u f kh ts ch sh shch ' y ' e yu ya ye i yi g dj j "
    "lj nj c dz",
)
_SOUNDS = {
    letter: sound
    for letters, sounds in (_GREEK, _CYRILLIC)
    for letter, sound in zip(letters, sounds.split(), strict=True)
}


@lru_cache(maxsize=4096)
def escape(text: str) -> str:
    words = unicodedata.normalize("NFC", text).split(" ")
    return " ".join(map(_word, words))


def is_printable(text: str) -> bool:
    """Whether pdfLaTeX can show this text as it is."""
    return not any(map(_is_foreign, unicodedata.normalize("NFC", text)))


def _word(word: str) -> str:
    if not any(map(_is_foreign, word)):
        return "".join(map(_letter, word))
    parts = []
    # In a Greek word, α is a letter like the others, and no sign.
    for foreign, run in groupby(word, lambda c: _is_foreign(c) or c.lower() in _SOUNDS):
        letters = "".join(run)
        latin = "".join(map(_stand_in if foreign else _letter, letters))
        parts.append(rf"\foreign{{{letters}}}{{{latin}}}" if foreign else latin)
    return "".join(parts)


def _is_foreign(letter: str) -> bool:
    latin = letter < "\x7f" or (
        letter.isalpha() and "À" <= letter <= "ž" and letter not in _LACKING
    )
    return letter.isprintable() and not latin and letter not in _TEXT


def _letter(letter: str) -> str:
    return _TEXT.get(letter) or (letter if letter.isprintable() else " ")


def _stand_in(letter: str) -> str:
    """Its sound in Latin letters, or the letter without its accents, or else its code."""
    bare = unicodedata.normalize("NFKD", letter)[0]
    if sound := _SOUNDS.get(letter.lower()) or _SOUNDS.get(bare.lower()):
        return sound.capitalize() if letter.isupper() else sound
    if bare.isascii() and bare.isalnum():
        return bare
    return rf"{{\tiny[U+{ord(letter):04X}]}}\allowbreak{{}}"
