"""Small files for the readers' tests."""

from io import BytesIO

from openpyxl import Workbook

from learning.tables.convert import converting
from learning.tables.readers import reading
from learning.work import finish

CSV = """\
colour,mass,patrons,price,name
dark red,1.5,None,£,Mars
green,20,Some,££,Crème
dark red,?,Full,£,Mars
blue,-3.25,NA,£,Twist
green,1250,None,,Crème
"""
NAMES = ["colour", "mass", "patrons", "price", "name"]
ROWS = (
    ("dark red", 1.5, "None", "£", "Mars"),
    ("green", 20, "Some", "££", "Crème"),
    ("dark red", None, "Full", "£", "Mars"),
    ("blue", -3.25, None, "£", "Twist"),
    ("green", 1250, "None", None, "Crème"),
)
ARFF = """\
% Sweets
@RELATION sweets
@attribute colour {'dark red', green, blue}
@ATTRIBUTE\tmass\tINTEGER [0,9]
@attribute patrons {None,Some,Full}
@attribute 'price' string
@attribute name{Mars,Crème,Twist}
@data
'dark red',1.5,None,£,Mars
green, 20, Some, ££, Crème
% a comment
'dark red',?,Full,£,Mars
blue,-3.25,?,£,Twist
green,1250,None,?,Crème
"""


def workbook(*pages, merged=(), hidden=""):
    """A cell may be a pair: its value, and its format."""
    book = Workbook()
    book.remove(book.active)
    for rows in pages:
        page = book.create_sheet()
        for number, row in enumerate(rows, 1):
            page.append([cell[0] if isinstance(cell, tuple) else cell for cell in row])
            for column, cell in enumerate(row, 1):
                if isinstance(cell, tuple):
                    page.cell(number, column).number_format = cell[1]
        for area in merged:
            page.merge_cells(area)
        for letter in hidden:
            page.column_dimensions[letter].hidden = True
    file = BytesIO()
    book.save(file)
    return file.getvalue()


def sheet_of(data, like=None, header=None):
    data = data.encode() if isinstance(data, str) else data
    return finish(reading(data, "f.csv", header=header, like=like))


def table_of(data, header=None, **options):
    return finish(converting(sheet_of(data, header=header), **options))
