"""Large files give what small ones do."""

import pytest

from learning.errors import InputError
from learning.tables import delimited
from learning.tables.convert import converting
from learning.tables.decoding import decode
from learning.tables.readers import reading
from learning.work import finish
from tests.benchmarks.table_files import as_csv, as_xlsx, headed, orders

PLAIN = "".join(f"row {n},plain words\r\n" for n in range(15_000))


@pytest.mark.parametrize(
    ("encoding", "word"),
    [
        *[(name, "żółć 😀 緑") for name in ("utf-8", "utf-8-sig", "utf-16", "utf-32")],
        ("utf-16-le", "crème"),
        ("utf-16-be", "crème"),
    ],
)
@pytest.mark.parametrize("rows", [400, 20_000])
def test_letters_that_first_appear_far_down(encoding, word, rows):
    text = PLAIN + "".join(f"{n},{word}\r\n" for n in range(rows))
    decoded, _ = decode(text.encode(encoding), "big.csv")
    assert (decoded == text) is True  # a comparison's report would take minutes


def test_one_accent_in_the_last_row():
    text = PLAIN + "last,café\r\n"
    assert decode(text.encode("cp1252"), "big.csv")[0].endswith("café\r\n")


def test_cells_of_many_lines_count_once_across_pieces(monkeypatch):
    monkeypatch.setattr(delimited, "MAX_ROWS", 3000)
    monkeypatch.setattr("learning.tables.limits.MAX_ROWS", 3000)
    row = b'"' + b"some words\n" * 20 + b'",x\n'
    assert len(finish(reading(b"a,b\n" + row * 3000, "notes.csv"))) == 3000
    with pytest.raises(InputError, match="more than the limit of 3,000 rows"):
        finish(reading(b"a,b\n" + row * 3001, "notes.csv"))


def test_a_workbook_of_many_texts_and_no_stated_size():
    shares = []
    sheet = finish(reading(as_xlsx(orders(700)), "orders.xlsx"), shares.append)
    assert [list(sheet.names), *map(list, sheet.rows)] == list(headed(orders(700)))
    assert (shares == sorted(shares), shares[-1]) == (True, 1)


def test_columns_whose_texts_all_differ():
    rows = list(orders(25_000))
    sheet = finish(reading(as_csv(rows), "orders.csv"))
    table = finish(converting(sheet, keep=sheet.names))
    assert table.rows == tuple((a, float(b[1:]), c, d) for a, b, c, d in rows)
