"""The Warehouse's deliveries as a link: their seed, how many were drawn, and those made up."""

from game import links
from game.links import Fields, LinkPartError
from game.rules.warehouse import Warehouse
from learning.tables.table import Row, show

_MOST = 100_000


def delivery_fields(warehouse: Warehouse) -> dict[str, str]:
    made = (":".join(map(show, (after, *features))) for after, features in warehouse.made)
    fields = {"drawn": str(warehouse.drawn or ""), "made": ",".join(made)}
    return {name: value for name, value in fields.items() if value}


def deliveries(fields: Fields) -> tuple[int, list[tuple[int, Row]]]:
    made: list[tuple[int, Row]] = []
    try:
        for text in filter(None, fields.get("made", "").split(",")):
            after, colour, shape, mass, size = text.split(":")
            made.append((int(after), (colour, shape, int(mass[:4]), size)))
    except ValueError:
        raise LinkPartError("This link is damaged: a made-up sweet is not whole.", "made") from None
    return links.whole(fields, "drawn", 0, 0, _MOST), made
