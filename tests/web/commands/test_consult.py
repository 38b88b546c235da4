import io
import json

import pytest

from web.commands import consult, main


@pytest.fixture
def talk(monkeypatch, capsys, tmp_path):
    monkeypatch.setattr(consult, "user_data_path", lambda name: tmp_path / "home")

    def run(answers, *arguments, status=0):
        monkeypatch.setattr("sys.stdin", io.StringIO(answers.replace("|", "\n")))
        assert main(["consult", *map(str, arguments)]) == status
        return capsys.readouterr()

    return run


def test_it_asks_explains_and_concludes(talk):
    out = talk("why|full|No|how|yes", "restaurant").out
    assert "Among all 12 cases, Patrons tells most about WillWait." in out
    assert "WillWait: No" in out
    assert "Patrons = Full ∧ Hungry = No → No  (2 cases)" in out
    assert "Case 5: Alternate = Yes" in out
    assert "type of food" not in out


def test_unknown_wrong_and_withdrawn_answers(talk):
    out, err = talk("crowded||2|back|I don't know|no", "restaurant", "--json")
    assert err.count("not among the answers") == 2
    assert json.loads(out)["answers"] == {"Patrons": None, "Hungry": "No"}


def test_a_correction_is_shown_and_kept(talk):
    taught = json.loads(talk("Full|No|no|Yes|No", "restaurant", "--json").out)
    assert taught["removed"] == ["Patrons = Full ∧ Hungry = No → No"]
    assert len(taught["added"]) == 2
    out, err = talk("Full|No|No", "restaurant", "--json")
    assert json.loads(out)["verdict"] == "Yes"
    assert "With 1 case that you taught" in err
    rules = talk("", "restaurant", "--rules", "hungry=no").out
    assert [line.split("  ")[0] for line in rules.splitlines()] == taught["added"]


def test_a_file_with_numbers_and_a_new_class(talk, tmp_path):
    table, cases = tmp_path / "fruit.csv", tmp_path / "cases.json"
    table.write_text("mass;fruit\n4,5;cherry\n5,5;cherry\n150;apple\n")
    assert "is not a number" in talk("heavy|4000|no|=melon", table, "--cases", cases).out
    assert "fruit: melon" in talk("3500,5", table, "--cases", cases).out
    assert "fruit: apple" in talk("3500", table).out


def test_answers_that_run_out_and_a_damaged_casebook_get_a_message(talk, tmp_path):
    assert 'ended before "Hungry"' in talk("Full", "restaurant", status=1).err
    cases = tmp_path / "cases.json"
    cases.write_text("my notes")
    assert "not a file of taught cases" in talk("", "restaurant", "--cases", cases, status=1).err
    assert cases.read_text() == "my notes"


def test_a_correction_with_no_more_answers_becomes_an_exception(talk):
    assert "+ Patrons = Some → No (exception)" in talk("Some|no|No|done", "restaurant").out
