import random

import pytest

from audio.text.clauses import COLON, NEGATION, ClauseParser

PARSER = ClauseParser()
WORDS = ["I", "we'll", "can't", "book", "it,", "no", "problem", "but", "and", "so", "not", "today;", "Ë"]


def random_sentences():
    rng = random.Random(0)
    return [" ".join(rng.choices(WORDS, k=rng.randrange(12))) for _ in range(500)]


@pytest.mark.parametrize(
    ("text", "clauses"),
    [
        ("It is taken, but 3 PM is free. Want it?", ["It is taken", "3 PM is free.", "Want it?"]),
        ("That is done and I'll text you", ["That is done", "I'll text you"]),
        ("Dr. Lee and Dr. Ng are away; sorry.", ["Dr. Lee and Dr. Ng are away", "sorry."]),
        ("That is S, I, M.", ["That is S, I, M."]),
        ("", []),
    ],
)
def test_clauses(text, clauses):
    assert PARSER.clauses(text) == clauses


@pytest.mark.parametrize(
    ("clause", "asserted"),
    [
        ("It is NOT booked", "It is "),
        ("No problem, it is booked", "No problem, it is booked"),
        ("Don't worry, that isn't lost", "Don't worry, that is"),
        ("The no-show fee is noted", "The no-show fee is noted"),
    ],
)
def test_a_negation_outside_an_idiom_ends_what_is_asserted(clause, asserted):
    assert PARSER.asserted(clause) == asserted


def test_options_add_to_the_common_grammar():
    parser = ClauseParser([COLON], [NEGATION, r"\btaken\b"], idioms=["no fee"])
    assert parser.clauses("Sorry: taken; no fee") == ["Sorry", "taken", "no fee"]
    denied = [text for text in ("taken", "not free", "no fee", "no worries") if parser.negation(text)]
    assert denied == ["taken", "not free"]


def test_a_negation_is_found_at_its_place_in_the_clause():
    for sentence in random_sentences():
        asserted, negation = PARSER.asserted(sentence), PARSER.negation(sentence)
        assert sentence.startswith(asserted + (negation[0] if negation else ""))
        assert negation or asserted == sentence
