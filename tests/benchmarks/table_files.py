"""Generated files for the benchmarks of reading: ordinary, large, and at the stated limits."""

from io import BytesIO
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.xml.constants import ARC_CONTENT_TYPES, SHARED_STRINGS, SHEET_MAIN_NS

_WORDS = ("red", "green", "blue", "café", "crème")
_MAIN = f'xmlns="{SHEET_MAIN_NS}"'


def numbers(count, width=20):
    random = Random(0)
    for _ in range(count):
        yield [*(f"{random.gauss(0, 100):.3f}" for _ in range(width)), random.choice("ab")]


def words(count, width=20):
    random = Random(0)
    return (random.choices(_WORDS, k=width + 1) for _ in range(count))


def digits(count, width):
    random, values = Random(0), [str(n) for n in range(1000, 10_000)]
    return ([*random.choices(values, k=width), random.choice("ab")] for _ in range(count))


def orders(count):
    """Texts and prices that all differ, which is the most work for each cell."""
    random = Random(0)
    for n in range(count):
        yield [f"order {n}", f"£{random.randrange(10**8) / 100}", *random.choices(_WORDS, k=2)]


def survey(count):
    """Numbers with gaps, towns and dates, and three noisy classes."""
    random = Random(1)
    for _ in range(count):
        a, b, kind = random.gauss(0, 1), random.gauss(0, 1), random.choice(_WORDS)
        date = f"20{random.randint(10, 24)}-{random.randint(1, 12):02}-{random.randint(1, 28):02}"
        true = "abc"[(a + b > 0) + (kind == "red")]
        label = true if random.random() > 0.1 else random.choice("abc")
        second = f"{b:.2f}" if random.random() > 0.05 else ""
        yield [f"{a:.3f}", second, kind, f"town {random.randrange(3000)}", date, label]


def headed(rows):
    rows = iter(rows)
    first = next(rows)
    yield [*(f"c{n}" for n in range(len(first) - 1)), "class"]
    yield first
    yield from rows


def as_csv(rows, encoding="utf-8"):
    return "".join([",".join(row) + "\r\n" for row in headed(rows)]).encode(encoding)


def as_arff(rows, kind):
    header, body = as_csv(rows).split(b"\r\n", 1)
    attributes = [f"@attribute {name} {kind}\n" for name in header.decode().split(",")[:-1]]
    return f"@relation r\n{''.join(attributes)}@attribute class string\n@data\n".encode() + body


def as_xlsx(rows):
    """With a list of shared texts, as Excel writes it, and no stated size, as Google's has none."""
    texts = {}

    def cell(text):
        if text[-1].isdigit() and text[0] in "-0123456789":
            return f"<c><v>{text}</v></c>"
        return f'<c t="s"><v>{texts.setdefault(text, len(texts))}</v></c>'

    body = "".join([f"<row>{''.join(map(cell, row))}</row>" for row in headed(rows)])
    shared = "".join([f"<si><t>{text}</t></si>" for text in texts])
    blank, file = BytesIO(), BytesIO()
    Workbook().save(blank)
    with ZipFile(blank) as book, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        parts = {name: book.read(name).decode() for name in book.namelist()}
        page = f"<worksheet {_MAIN}><sheetData>{body}</sheetData></worksheet>"
        parts["xl/worksheets/sheet1.xml"] = page
        parts["xl/sharedStrings.xml"] = f"<sst {_MAIN}>{shared}</sst>"
        entry = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{SHARED_STRINGS}"/>'
        parts[ARC_CONTENT_TYPES] = parts[ARC_CONTENT_TYPES].replace("</Types>", f"{entry}</Types>")
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def with_decimal_commas(content):
    return content.replace(b",", b";").replace(b".", b",")


USUAL = {
    "words.csv": lambda: as_csv(words(10_000)),
    "words-windows.csv": lambda: as_csv(words(90_000), "cp1252"),
    "numbers.csv": lambda: as_csv(numbers(90_000)),
    "survey.csv": lambda: as_csv(survey(90_000)),
    "decimal-commas.csv": lambda: with_decimal_commas(as_csv(numbers(10_000))),
    "words.arff": lambda: as_arff(words(10_000), f"{{{','.join(_WORDS)}}}"),
    "numbers.arff": lambda: as_arff(numbers(90_000), "numeric"),
    "numbers.xlsx": lambda: as_xlsx(numbers(90_000)),
    "orders.xlsx": lambda: as_xlsx(orders(90_000)),
}
AT_THE_LIMITS = {
    "most-bytes.csv": lambda: as_csv(digits(1_000_000, 19)),
    "most-rows.csv": lambda: as_csv(orders(1_000_000)),
    "most-columns.csv": lambda: as_csv(digits(2_000, 1_999)),
    "most-rows.arff": lambda: as_arff(digits(1_000_000, 4), "numeric"),
    "most-columns.arff": lambda: as_arff(words(500, 1_999), f"{{{','.join(_WORDS)}}}"),
    "most-texts.xlsx": lambda: as_xlsx(orders(600_000)),
    "most-columns.xlsx": lambda: as_xlsx(digits(200, 1_999)),
}
FILES = USUAL | AT_THE_LIMITS
