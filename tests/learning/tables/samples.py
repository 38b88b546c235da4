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


def workbook(*pages):
    book = Workbook()
    book.remove(book.active)
    for rows in pages:
        page = book.create_sheet()
        for row in rows:
            page.append(row)
    file = BytesIO()
    book.save(file)
    return file.getvalue()


def sheet_of(data):
    return finish(reading(data.encode() if isinstance(data, str) else data, "f.csv"))


def table_of(data, **options):
    return finish(converting(sheet_of(data), **options))
