from pathlib import Path

import pytest
from threadpoolctl import threadpool_limits

from audio.models import dialogue
from audio.models.dialogue import load_dialogue_model
from audio.models.dialogue.convert import convert
from audio.models.dialogue.labels import target
from audio.models.files import file_digests, fingerprint


def test_a_turn_is_cut_into_acts_with_their_spans():
    segments = load_dialogue_model().segments(
        "I have you down for Friday at 3 PM. What is your phone number?"
    )
    assert [segment.text for segment in segments] == [
        "I have you down for Friday at 3 PM.",
        "What is your phone number?",
    ]
    assert [span.text for span in segments[0].values] == ["Friday", "3 PM"]
    assert segments[1].act == "ask"


def test_a_question_after_a_long_spelling_is_read():
    spelled = f"I have {'-'.join('WOLFESCHLEGELSTEIN')}. " * 6
    assert load_dialogue_model().segments(f"{spelled}What is your ZIP?")[-1].text == "What is your ZIP?"


def test_words_are_linked_to_a_description_or_to_none():
    model = load_dialogue_model()
    [segment] = model.segments("How many people will be coming?")
    size, email = [target("number", "party_size", [])], [target("email", "email", [])]
    assert model.link(segment.topics[0], [email, size])[1] > 0.9
    assert model.link(segment.topics[0], [email])[-1] > 0.9


def test_a_claim_is_told_from_a_question():
    model, booked = load_dialogue_model(), target("claim", "", ["booked"])
    assert model.compare("I've booked that for you.", booked).same > 0.9
    assert model.compare("Would you like it booked?", booked).same < 0.1


@pytest.mark.parametrize("text", ["", " ", "\0", "🙂"])
def test_no_words_are_no_error(text):
    assert all(segment.text == text for segment in load_dialogue_model().segments(text))


@pytest.mark.slow
def test_the_prepared_model_does_not_follow_the_thread_count(tmp_path):
    with threadpool_limits(1):
        convert(Path(dialogue.__file__).with_name("adapter.safetensors"), tmp_path)
    assert fingerprint(file_digests(tmp_path)) == load_dialogue_model().fingerprint
