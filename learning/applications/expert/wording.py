"""Putting a column's name as a question that a person would ask."""

from learning.tables.table import Table, show

_YES_OR_NO = ({"yes", "no"}, {"y", "n"}, {"true", "false"})

# For the built-in tables that have a story, under the name of their class.
_QUESTIONS = {
    "packing line": {
        "sweet": "Which sweet is ordered?",
        "pack": "What is it packed in?",
        "batch": "How big is the batch?",
        "wrapper": "How is each sweet wrapped?",
        "fragile": "Is the order fragile?",
        "nuts": "Does it contain nuts?",
        "weather": "What is the weather like?",
        "customer": "Who is the customer?",
        "deadline": "When is the deadline?",
        "shift": "Which shift will pack it?",
    },
    "WillWait": {
        "Alternate": "Is there another place nearby?",
        "Bar": "Is there a bar to wait in?",
        "Fri/Sat": "Is it Friday or Saturday?",
        "Hungry": "Are you hungry?",
        "Patrons": "How many patrons are in?",
        "Price": "What is the price range?",
        "Raining": "Is it raining?",
        "Reservation": "Do you have a reservation?",
        "Type": "What type of food is it?",
        "WaitEstimate": "How many minutes is the wait?",
    },
}


def target_phrase(target: str) -> str:
    """A class column's name within a sentence. Not every name is a noun, so most are quoted."""
    return f"the {target}" if target == "packing line" else f"“{target}”"


def question_about(cases: Table, column: int) -> str:
    """Such as "Is it raining?", "Smoker: yes or no?" or "What is the value of “legs”?"."""
    name = cases.names[column]
    if written := _QUESTIONS.get(cases.target, {}).get(name):
        return written
    if name.endswith("?"):  # as in a survey
        return name
    values = () if cases.columns[column].numeric else cases.values(column)
    words = {show(value).lower() for value in values[:4] if value is not None}
    if words in _YES_OR_NO or words == {"0", "1"}:
        is_word = len(name) > 1 and name[:2].isalpha() and name[:2].islower()  # unlike x3 or pH
        lead = name[0].upper() + name[1:] if is_word else name
        return f"{lead}: {' or '.join(sorted(words, reverse=words in _YES_OR_NO))}?"
    return f"What is the value of “{name}”?"
