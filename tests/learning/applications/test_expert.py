import json
from dataclasses import replace
from random import Random

import pytest

from learning.applications.expert.casebook import read_lessons, revising, write_lessons
from learning.applications.expert.consultation import Consultation, read_choice
from learning.applications.expert.dialogue import Dialogue
from learning.applications.expert.knowledge import Lesson, Rule, search, studying
from learning.applications.expert.teaching import teach, telling_column
from learning.applications.expert.wording import question_about
from learning.errors import InputError
from learning.tables.builtin import builtin_table
from learning.tables.readers import read_table
from learning.tables.table import Table
from learning.trees.settings import CART, ID3, Settings
from learning.work import finish

VERSION_1 = """{"format": "sweet-sorter-cases", "version": 1,
"cases": [{"answers": {"Patrons": "Some", "Type": null, "Hungry": "No", "Bar": "No"},
"class": "No"}]}"""


@pytest.fixture(scope="module")
def restaurant():
    return finish(studying(builtin_table("restaurant")))


def consult(knowledge, row):
    """Answer from a row, whose missing cells are "I don't know"."""
    consultation = Consultation(knowledge)
    while (column := consultation.column) is not None:
        assert consultation.why()
        consultation = Consultation(knowledge, {**consultation.answers, column: row[column]})
    return consultation


def correct(knowledge, row, label):
    consultation = consult(knowledge, row)
    while (column := telling_column(consultation, label)) is not None:
        consultation = Consultation(knowledge, {**consultation.answers, column: row[column]})
    return teach(knowledge, Lesson(consultation.answers, label))


def visit(knowledge, **facts):
    return [facts.get(name) for name in knowledge.cases.names]


@pytest.mark.parametrize("settings", [ID3, CART])
def test_it_asks_only_the_questions_on_the_path_and_ends_as_the_tree_does(settings):
    table = builtin_table("deliveries", 120)
    knowledge = finish(studying(table, settings))
    for row in builtin_table("deliveries", 60, seed=1).rows:
        consultation = consult(knowledge, row)
        path = [node.question.column for node in knowledge.tree.path(row) if node.question]
        assert list(consultation.answers) == list(dict.fromkeys(path))
        assert consultation.verdict == knowledge.tree.predict(row)


def test_it_says_why_it_asks_and_how_it_knows(restaurant):
    assert Consultation(restaurant).why()[:2] == [
        "Among all 12 cases, Patrons tells most about WillWait.",
        "If Patrons = Some, then it is Yes (4 of 4 cases).",
    ]
    consultation = consult(restaurant, visit(restaurant, Patrons="Full", Hungry="No"))
    (reason,) = consultation.how()
    assert reason.rule == Rule("Patrons = Full ∧ Hungry = No → No", 2, "No")
    assert consultation.cases_behind(reason.address) == [4, 8]


def test_an_unknown_answer_shares_the_vote_as_the_cases_do(restaurant):
    consultation = consult(restaurant, visit(restaurant, Hungry="No"))
    assert consultation.votes == pytest.approx({"Yes": 4 / 12, "No": 8 / 12})
    assert consultation.verdict == "No"
    assert "67%" in consultation.caveat()


def test_it_stops_once_no_answer_could_change_the_verdict():
    rows = [["a", "x", "yes"]] * 8 + [["b", "x", "no"], ["b", "x", "no"], ["b", "y", "yes"]]
    consultation = consult(finish(studying(Table.from_rows(rows))), [None, "x"])
    assert (consultation.answers, consultation.verdict) == ({0: None}, "yes")


def test_a_category_never_seen_takes_the_majority(restaurant):
    consultation = consult(restaurant, visit(restaurant, Patrons="Full", Hungry="Peckish"))
    assert consultation.verdict == "No"
    assert "No past case" in consultation.caveat()


def test_a_correction_changes_only_the_rule_that_was_wrong(restaurant):
    row = visit(restaurant, Patrons="Full", Hungry="No", Alternate="No", Bar="No", Type="Thai")
    change = correct(restaurant, row, "Yes")
    before, after = (
        {rule.text for rule in finish(known.listing())} for known in (restaurant, change.knowledge)
    )
    assert change.removed == ["Patrons = Full ∧ Hungry = No → No"]
    assert (before - after, after - before) == (set(change.removed), set(change.added))
    assert not change.knowledge.exceptions
    assert change.knowledge.tree.root.size == 13


def test_a_case_that_contradicts_the_table_becomes_an_exception(restaurant):
    row = restaurant.cases.row(0)
    taught = correct(restaurant, row, "No").knowledge
    assert consult(taught, row).verdict == "No"
    assert consult(taught, restaurant.cases.row(2)).verdict == "Yes"
    undone = correct(taught, row, "Yes")
    assert consult(undone.knowledge, row).verdict == "Yes"
    assert not undone.knowledge.exceptions
    assert undone.removed[0].endswith("(exception)")


@pytest.mark.parametrize("settings", [ID3, CART, Settings("id3", prune="chi2", max_depth=2)])
def test_every_correction_is_learnt_and_outlasts_saving(settings):
    random, table = Random(0), builtin_table("deliveries", 80)
    knowledge = first = finish(studying(table, settings))
    for row in builtin_table("deliveries", 40, seed=2).rows:
        known = [None if random.random() < 0.15 else cell for cell in row[:-1]]
        label = random.choice([*table.classes[:5], "a new sweet"])
        knowledge = correct(knowledge, known, label).knowledge
        assert consult(knowledge, known).verdict == label
    lessons = read_lessons(write_lessons(knowledge.lessons, table), table)
    assert finish(revising(first, lessons)) == knowledge


def test_a_version_1_casebook_opens(restaurant):
    taught = finish(revising(restaurant, read_lessons(VERSION_1, restaurant.cases)))
    assert consult(taught, visit(taught, Patrons="Some", Hungry="No", Bar="No")).verdict == "No"
    with pytest.raises(InputError, match="newer"):
        read_lessons(VERSION_1.replace('"version": 1', '"version": 2'), restaurant.cases)


def test_a_damaged_casebook_gives_lessons_or_a_message():
    random, table = Random(0), builtin_table("sweets")
    knowledge, refused = finish(studying(table)), 0
    junk = [None, True, 1e400, -3, "gold", "", [], {}, [1], {"mass": "x"}, 10**400]
    for _ in range(400):
        answers = {random.choice([*table.names, "?"]): random.choice(junk) for _ in range(2)}
        case = {"answers": random.choice([answers] * 20 + junk), "class": random.choice(junk)}
        text = json.dumps({"format": "sweet-sorter-cases", "version": 1, "cases": [case]})
        try:
            finish(
                revising(knowledge, read_lessons(text[: random.choice([None] * 9 + [50])], table))
            )
        except InputError:
            refused += 1
    assert 0 < refused < 400


def test_typed_answers_are_read_as_the_table_s_cells_were(tmp_path):
    path = tmp_path / "parcels.csv"
    path.write_text("mass;size\n1,5 kg;small\n40,25 kg;big\n")
    table = read_table(path)
    dialogue = Dialogue(finish(studying(table)))
    assert [dialogue.read(text) for text in ("12", " 1,5", "40 kg")] == [12, 1.5, 40]
    assert read_choice(" full ", ("Some", "Full")) == "Full"
    assert read_choice("a", ("A", "a")) == "a"
    for text in ("many", "2 g", " "):
        with pytest.raises(InputError):
            dialogue.read(text)


def test_an_answer_that_no_past_case_has_still_gets_the_whole_vote(restaurant):
    consultation = consult(restaurant, visit(restaurant, Patrons="Full", Type="French"))
    shares = dict(consultation.outlook)
    assert shares == pytest.approx({"Yes": 2 / 3, "No": 1 / 3})
    assert consultation.verdict == "Yes"


@pytest.mark.parametrize("name", ["restaurant", "packing", "sweets", "deliveries"])
def test_shares_add_up_to_1_and_the_verdict_leads_them(name):
    random, knowledge = Random(name), finish(studying(builtin_table(name)))
    values = [knowledge.cases.values(n) for n in range(len(knowledge.cases.columns))]
    for _ in range(25):
        dialogue = Dialogue(knowledge)
        while True:
            outlook = dialogue.consultation.outlook
            assert sum(share for _, share in outlook) == pytest.approx(1)
            if dialogue.column is None:
                break
            unknown = random.random() < 0.3
            dialogue.answer(None if unknown else random.choice(values[dialogue.column]))
        assert outlook[0][0] == dialogue.consultation.verdict


def test_the_packing_lines_take_some_2500_searchable_rules():
    rules = finish(finish(studying(builtin_table("packing"))).listing())
    assert 2400 <= len(rules) <= 2600
    found = search(rules, "Nuts = yes  cold room")
    assert found
    assert all("nuts = yes" in rule.text and "room" in rule.text for rule in found)


def test_columns_are_asked_as_questions():
    names = ["smoker", "mass", "Any pets?", "alive", "class"]
    table = Table.from_rows([("No", 1, "cat", True, "a"), ("Yes", 2, "dog", False, "b")], names)
    asked = [question_about(table, column) for column in range(4)]
    assert asked == [
        "Smoker: yes or no?",
        "What is the value of “mass”?",
        "Any pets?",
        "Alive: true or false?",
    ]
    assert question_about(builtin_table("parity"), 2) == "x3: 0 or 1?"
    for table in map(builtin_table, ("restaurant", "packing")):
        for column, name in enumerate(table.names):
            plain = replace(table, target="class")
            assert question_about(table, column) != question_about(plain, column), name
