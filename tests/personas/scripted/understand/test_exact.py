from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from audio.text.spoken import spoken_forms
from packs.format.schema import FactSpec
from personas.facts import Fact
from personas.scripted.understand.exact import compare, is_near_miss
from personas.scripted.understand.questions import part_in

KINDS = ["text", "name", "digits", "code", "email", "address", "date", "time", "money", "number", "yes_no"]
VALUES = {"date": "1991-03-14", "time": "19:00", "money": "45.50", "number": "4", "yes_no": "yes"}
seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)


def fact(kind, text, **spec):
    return Fact("it", FactSpec(kind=kind, **spec), text, date(2027, 3, 1))


@pytest.mark.parametrize(
    ("kind", "value", "words", "right"),
    [
        ("name", "Tom Baker", "Mr. Baker", True),
        ("name", "Tom Baker", "B-A-K-E-R", True),
        ("name", "Tom Baker", "B-E-C-K-E-R", False),
        ("name", "Tom Baker", "Tim Baker", False),
        ("name", "Samuel Greene", "Sam", True),
        ("name", "Simon Clark", "Clark with an E", False),
        ("name", "Jo Mitchell", "Mitchell with two Ls", True),
        ("digits", "303 555 0164", "three oh three, five five five, oh one six four", True),
        ("digits", "303 555 0164", "303-555-0146", False),
        ("digits", "303 555 0164", "303 555 016", False),
        ("digits", "303 555 0164", "your mobile", None),
        ("code", "RM4827", "R as in Romeo, M as in Mike, 4 8 2 7", True),
        ("code", "RM4827", "R N 4 8 2 7", False),
        ("number", "4", "four", True),
        ("number", "2", "a couple", True),
        ("number", "4", "6", False),
        ("money", "45.50", "forty-five dollars and fifty cents", True),
        ("money", "45.50", "$54.50", False),
        ("date", "1991-03-14", "March 14th", True),
        ("date", "1991-03-14", "March 14, 1992", False),
        ("time", "14:30", "half past two", True),
        ("email", "jo.li@example.com", "jo dot li at example dot com", True),
        ("email", "jo.li@example.com", "joe.li@example.com", False),
        ("address", "418 Alder Street", "418 Alder St.", True),
        ("address", "418 Alder Street", "480 Alder Street", False),
        ("address", "1720 Pecan Drive", "1720 Beacon Drive", False),
        ("text", "a check-up", "checkup", True),
        ("text", "peanuts", "shellfish", None),
    ],
)
def test_words_are_compared_with_a_value_by_its_kind(kind, value, words, right):
    assert compare(fact(kind, value), words) is right


def test_part_of_a_number_is_right_only_where_it_is_called_a_part():
    phone = fact("digits", "303 555 0164")
    assert compare(phone, "164", lead="the one ending in")
    assert not compare(phone, "164", lead="your number is")


def test_a_letter_said_just_before_the_digits_belongs_to_them():
    assert compare(fact("code", "P5830917"), "5 8 3 0 9 1 7", lead="That's B as in boy,") is False


def test_a_name_that_sounds_the_same_is_right_only_by_ear():
    assert compare(fact("name", "Simon Clark"), "Simon Clarke", by_ear=True)
    assert not compare(fact("name", "Simon Clark"), "Simon Clarke")


def test_choices_decide_a_text_and_the_longer_one_wins():
    seat = fact("text", "economy", choices=["economy", "premium economy", "business"])
    assert [compare(seat, words) for words in ("an economy seat", "premium economy")] == [True, False]
    assert is_near_miss(seat, "business class")


@pytest.mark.parametrize(
    ("words", "part"),
    [
        ("the last four digits", "last 4"),
        ("your surname", "last"),
        ("first and last name", ""),
        ("which year", "year"),
    ],
)
def test_the_part_that_is_asked_for(words, part):
    assert part_in(words) == part


@seeded
@given(st.from_regex(r"[1-9][0-9]{5,9}", fullmatch=True), st.data())
def test_one_wrong_digit_is_never_right_written_or_spoken(digits, data):
    at = data.draw(st.integers(0, len(digits) - 1))
    wrong = f"{digits[:at]}{(int(digits[at]) + data.draw(st.integers(1, 9))) % 10}{digits[at + 1 :]}"
    for text, right in ((digits, True), (wrong, False)):
        for words in (text, " ".join(spoken_forms(list(text)))):
            assert compare(fact("digits", digits), words) is right


@seeded
@given(st.sampled_from(KINDS), st.text(max_size=40), st.text("ab 1-'.@é", min_size=1, max_size=8))
def test_any_words_and_any_value_get_an_answer(kind, words, value):
    known = fact(kind, VALUES.get(kind, value))
    assert compare(known, words, lead=words) in (True, False, None)
    assert is_near_miss(known, words) in (True, False)
