import re
import time
from datetime import datetime
from io import BytesIO
from random import Random
from unicodedata import normalize
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from learning.errors import InputError
from learning.tables import limits
from learning.tables.builtin import builtin_table
from learning.tables.convert import converting
from learning.tables.readers import read_table, reading, reading_text
from learning.tables.table import Table
from learning.work import finish
from tests.learning.tables.samples import ARFF, CSV, NAMES, ROWS, sheet_of, table_of, workbook

CLEAN = Table.from_rows(ROWS, NAMES)
LINES = CSV.splitlines()
EUROPEAN = CSV.replace(",", ";").replace(".", ",")

AS_PEOPLE_SAVE_IT = {
    "clean": CSV,
    "windows": CSV.replace("\n", "\r\n"),
    "old mac": CSV.replace("\n", "\r"),
    "no last line end": CSV.strip(),
    "byte-order mark": CSV.encode("utf-8-sig"),
    "utf-16": CSV.replace(",", "\t").encode("utf-16"),
    "utf-16 without a mark": CSV.encode("utf-16-le"),
    "windows-1252": CSV.encode("cp1252"),
    "separate accents": normalize("NFD", CSV),
    "decimal commas": EUROPEAN,
    "decimal commas and thousands": EUROPEAN.replace("1250", "1.250"),
    "decimal commas and tabs": EUROPEAN.replace(";", "\t"),
    "quoted decimal commas": re.sub(r"(-?\d+)\.(\d+)", r'"\1,\2"', CSV),
    "thousands": CSV.replace("1250", '"1,250"'),
    "sep line": "sep=;\n" + EUROPEAN,
    "spaces after commas": CSV.replace(",", ", "),
    "all quoted": "".join('"' + line.replace(",", '", "') + '"\n' for line in LINES),
    "title": "Sweets of the year\n\n" + CSV,
    "padded title": "Sweets,,,,\n,,,,\n" + CSV,
    "title with a comma": "Sweets, 2024\n" + EUROPEAN,
    "export details": "Report,Sweets\nExported,2024-05-01\n\n" + CSV,
    "group names": "Look,,Shop,,Answer\n" + CSV,
    "empty rows": "\n" + CSV.replace("Mars\n", "Mars\n\n  \n,,,,\n"),
    "trailing commas": CSV.replace("\n", ",\n"),
    "row labels": "".join(f"{n or ''},{line}\n" for n, line in enumerate(LINES)),
    "as R writes it": "".join(f"{n},{line}\n" for n, line in enumerate(LINES))[2:],
    "two files joined": "\n".join([*LINES[:3], LINES[0], *LINES[3:]]),
    "other letter case": CSV.replace("dark red,?", "Dark Red ,?"),
    "other gaps": CSV.replace("?", "#N/A"),
    "true minus": CSV.replace("-", "−"),
    "fenced": f"```csv\n{CSV}```\n",
    "markdown": "".join(
        f"| {line.replace(',', ' | ')} |\n" for line in [LINES[0], "---," * 4 + ":--", *LINES[1:]]
    ),
    "aligned": CSV.replace(",,", ",?,").replace(",", "   "),
    "arff": ARFF,
    "xlsx": workbook([NAMES, *ROWS]),
    "xlsx with a title": workbook([["Sweets"], [], *([None, *row] for row in [NAMES, *ROWS])]),
    "xlsx after notes": workbook([["Read me"], ["Made by", "us"]], [NAMES, *ROWS]),
}


@pytest.mark.parametrize("how", AS_PEOPLE_SAVE_IT)
def test_a_file_gives_the_clean_result(how):
    assert table_of(AS_PEOPLE_SAVE_IT[how]) == CLEAN


@pytest.mark.parametrize("word", ["€5", "≥→χ²", "👨‍💻", "żółty", "красный", "红", 'a,"b"\nc'])
def test_any_text_survives(word):
    quoted = word.replace('"', '""')
    assert table_of(f'a,b\n"{quoted}",yes\nred,no\n').rows[0] == (word, "yes")


def test_a_table_pasted_from_a_pdf():
    restaurant = builtin_table("restaurant")
    lines = [" ".join(row) for row in [(*restaurant.names, "WillWait"), *restaurant.rows]]
    examples = [f"X[{n}] {line}" for n, line in enumerate(lines[1:], 1)]
    text = "\n".join(["Ex Attributes Goal", lines[0], "-------- -----", *examples])
    assert finish(converting(finish(reading_text(re.sub("£(?=£)", "£ ", text))))) == restaurant


def test_a_file_without_a_header_keeps_its_first_row():
    sheet = sheet_of("5.1,3.5,setosa\n4.9,3,setosa\n7,3.2,versicolor\n")
    assert (sheet.names, len(sheet)) == (("column 1", "column 2", "column 3"), 3)
    assert sheet.notes == ("Line 1 holds data, so the columns are numbered.",)


@pytest.mark.parametrize("header", ["0,1,2", "2019,2020,2021", "1,2,class"])
def test_numbers_can_be_names(header):
    assert sheet_of(f"{header}\n5,3,1\n4,3,0\n").names == tuple(header.split(","))


def test_a_workbook_gives_what_excel_shows():
    data = workbook([["a", "b", "c"], [0.1 + 0.2, datetime(2024, 5, 1), True]])
    assert sheet_of(data).rows == (("0.3", "2024-05-01", "TRUE"),)


def test_arff_says_which_numbers_are_codes():
    text = "@relation r\n@attribute a {1,2}\n@attribute b real\n@attribute c {x,y}\n@data\n"
    table = table_of(text + "2,1,y\n{1 7}\n")
    assert table.rows == (("2", 1, "y"), ("1", 7, "x"))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "f.csv is empty"),
        ("\n , \n", "f.csv is empty"),
        (LINES[0], "f.csv has a header but no rows"),
        (CSV + "red,1\n", "line 7: this row has 2 cells, but the header has 5"),
        ("a,b,c\n1,2,x,4\n", "line 2: this row has 4 cells, but the header has 3"),
        ("a,b,c\n1,2\n3,4,y\n", "line 2: this row has 2 cells"),
        ("a,b,c\nu,v,w,x\np,q,r\ns,t,o\n", "line 2: this row has 4 cells"),
        (CSV.replace(",name", ""), "line 2: this row has 5 cells, but the header has 4"),
        ('a,b\n"x\ny",1\n\nz\nw,2\n', "line 5: this row has 1 cell,"),
        (CSV.replace("price", "mass"), 'line 1: duplicate header: columns 2 and 4 .* "mass"'),
        (CSV.replace("price", ""), "line 1: column 4 has values but no name"),
        (CSV.replace("Twist", '"Twist'), "line 5: a quotation mark is never closed"),
        ("a\nx\ny\n", "needs two columns"),
        ("a,b\n1,\n2,?\n", 'the class column "b" has no values'),
        ("a\tb\n1,250\tx\n980\ty\n", 'line 2: "1,250" in column "a" could be 1.25 or 1250'),
        (ARFF.replace("blue,-3", "pink,-3"), "line 13: this row has a value that its attribute"),
        (ARFF.replace("Full}", "x," * 60), "line 5: the attribute's type is not"),
        (ARFF + "green,1\n", "line 15: this row does not have one value for each"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old .xls workbook"),
        (b"PK\x03\x04 and no more", "damaged"),
        ('[{"a": 1, "b": 2}]', "holds JSON"),
        (workbook([]), "is empty"),
        (workbook([["a", "b"], [1, "x"], [2, "y", "oops"], [3, "x"], [4, "y"]]), "row 3"),
    ],
    ids=lambda value: None if isinstance(value, str) else "bytes",
)
def test_a_bad_file_gets_its_cause_and_place(data, message):
    with pytest.raises(InputError, match=message):
        table_of(data)


def test_a_path_is_read_or_reported(tmp_path):
    (tmp_path / "t.CSV").write_text(CSV, encoding="utf-8")
    assert read_table(tmp_path / "t.CSV") == CLEAN
    with pytest.raises(InputError, match=r"none\.csv cannot be read: No such file"):
        read_table(tmp_path / "none.csv")


def test_limits(monkeypatch):
    with pytest.raises(InputError, match="limit of 2,000 columns"):
        sheet_of(",".join(f"c{n}" for n in range(2001)))
    with pytest.raises(InputError, match="limit of 1,000,000 rows"):
        finish(reading_text("a,b\n" * 3_100_000))
    for limit, message in [("MAX_ROWS", "4 rows"), ("MAX_CELLS", "4 cells"), ("MAX_BYTES", "MB")]:
        with monkeypatch.context() as patch:
            patch.setattr(limits, limit, 4)
            for how in ("clean", "xlsx", "arff"):
                with pytest.raises(InputError, match=message):
                    sheet_of(AS_PEOPLE_SAVE_IT[how])


def repacked(change):
    """The sample workbook, with each of its parts changed."""
    file = BytesIO()
    with (
        ZipFile(BytesIO(AS_PEOPLE_SAVE_IT["xlsx"])) as old,
        ZipFile(file, "w", ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))
    return file.getvalue()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b"<sheetData>", b"<sheetData>" + b"<row/>" * 3_000_000, "unpacks to 18 MB"),
        (b"<worksheet", b'<!DOCTYPE w [<!ENTITY a "aaaa">]><worksheet', "XML entities"),
        (b'<row r="6"', b'<row r="2000000000"', "limit of 1,000,000 rows"),
    ],
    ids=["dense", "entities", "far row"],
)
def test_a_workbook_that_would_swell_is_refused(old, new, message):
    with pytest.raises(InputError, match=message):
        sheet_of(repacked(lambda name, part: part.replace(old, new)))


def test_a_workbook_that_misstates_its_size_is_read():
    for size in (b"A1:XFD1048576", b"A1"):
        data = repacked(lambda name, part, size=size: part.replace(b"A1:E6", size))
        assert table_of(data) == CLEAN


def test_a_large_file_is_read_in_slices():
    text = "a,b,c\n" + "".join(f"{n},x{n % 7},{n % 2}\n" for n in range(40_000))
    for work in (reading(text.encode(), "f"), converting(sheet_of(text))):
        shares = list(work)
        assert len(shares) > 2
        assert shares == sorted(shares)
        assert 0.6 < shares[-1] <= 1


def mutated(data, random):
    pieces = [*(bytes([b]) for b in b"\",;\t|\n\r\0 {}'%?-9e\\\xff"), b"sep=", b"1e999", b"@data"]
    data = bytearray(data)
    for _ in range(random.randint(1, 5)):
        at = random.randrange(len(data) + 1)
        data[at : at + random.choice([0, 1, 1, 4, 40])] = random.choice([b"", *pieces])
    return bytes(data)


def test_any_damage_gives_a_table_or_a_one_line_message():
    random = Random(0)
    samples = [s.encode() if isinstance(s, str) else s for s in AS_PEOPLE_SAVE_IT.values()]
    files = [mutated(random.choice([*samples, *[ARFF.encode()] * 6]), random) for _ in range(700)]
    files += [random.randbytes(random.randrange(60)) for _ in range(40)]
    files += [
        repacked(lambda name, part: mutated(part, random) if random.random() < 0.15 else part)
        for _ in range(40)
    ]
    outcomes = []
    for data in files:
        start = time.process_time()
        try:
            outcomes.append(table_of(data))
        except InputError as error:
            outcomes.append(str(error))
        assert time.process_time() - start < 2, data
    messages = [outcome for outcome in outcomes if isinstance(outcome, str)]
    assert 50 < len(messages) < len(files) - 50
    assert all(message.isprintable() and "f.csv" in message for message in messages)


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1250", ["żółty", "złoty", "Śliwka"]),
        ("cp1250", ["mały", "duży", "średni"]),
        ("iso-8859-2", ["żółty", "średni", "wielkość"]),
        ("cp1253", ["κόκκινο", "μπλε", "πράσινο"]),
        ("cp1254", ["kırmızı", "yeşil", "hayır"]),
        ("cp932", ["晴れ", "曇り", "雨", "小さい", "大きい"]),
        ("cp1252", ["Größe", "crème", "blåbær"]),
    ],
)
def test_a_short_windows_file_keeps_its_letters(encoding, words):
    text = "word;class\r\n" + "".join(f"{word};x\r\n" for word in words)
    assert [word for word, _ in sheet_of(text.encode(encoding)).rows] == words


def test_too_many_rows_are_refused_before_any_is_split(monkeypatch):
    monkeypatch.setattr("learning.tables.delimited.MAX_ROWS", 5)
    monkeypatch.setattr("learning.tables.limits.MAX_ROWS", 5)
    with pytest.raises(InputError, match="limit of 5 rows"):
        sheet_of("a,b\nragged\n" + "1,x\n" * 5)
    assert len(sheet_of("a,b\r\n" + '"two\nlines",x\r\n,\r\n\r\n' * 5)) == 5
