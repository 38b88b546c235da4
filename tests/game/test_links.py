from random import Random

import pytest

from game import links
from learning.errors import InputError


def test_any_text_survives_a_link():
    fields = {"name": "M&M = 100% żółć #1?", "data": links.pack("a,b\n1,Привет\n")}
    link = links.write_link("trees", fields)
    assert (links.place_of(link), links.fields_of(link)) == ("trees", fields)
    assert links.unpack(fields, "data") == "a,b\n1,Привет\n"


def test_a_link_that_unpacks_to_too_much_is_refused():
    with pytest.raises(InputError, match="under 1,000,000 bytes"):
        links.unpack({"data": links.pack("0" * 5_000_000)}, "data")


def test_a_cut_or_changed_link_is_refused_rather_than_misread():
    random = Random(0)
    text = "".join(random.choices("abc,\n", k=400))
    packed = links.pack(text)
    outcomes = set()
    for at in range(len(packed) - 1):
        for damaged in (packed[:at], packed[:at] + random.choice("aZ9-%é") + packed[at + 1 :]):
            try:
                outcomes.add(links.unpack({"data": damaged}, "data"))
            except InputError:
                outcomes.add(None)
    assert outcomes <= {None, text}


@pytest.mark.parametrize("text", ["", "nan", "inf", "1.5", "-1", "1e99", "seven"])
def test_a_whole_number_must_be_one(text):
    with pytest.raises(InputError, match="'seed'"):
        links.whole({"seed": text}, "seed", 0)
