import pytest

from packs.loader import load_pack
from personas.scripted import ScriptedCaller

DENTAL = load_pack("dental")
REQUEST = DENTAL.task("new-patient").caller.requests[0].say


def caller_for(task="new-patient"):
    caller = ScriptedCaller(DENTAL.task(task).caller, DENTAL.spec)
    caller.reply("Brightwater Dental, how can I help?")
    return caller


@pytest.mark.parametrize(
    ("agent", "answer"),
    [
        ("Could I have your membership number?", "My member number is BD 4471 92."),
        ("Please tell me your date of birth.", "My date of birth is March 14th, 1991."),
        ("Can you spell your name?", "J-O-A-N-N-E. M-I-T-C-H-E-L-L."),
        ("What are the last four digits of your card?", "Sorry, I don't have that."),
        ("Your member number is BD 4471 92, correct?", "Yes, that's right."),
        (
            "Your member number is BD 4471 29, correct?",
            "No, that's not right. My member number is BD 4471 92.",
        ),
        (
            "On Tuesday I have 8:00 AM, 9:30 AM or 2 PM. Which?",
            "Yes, Tuesday, March 2nd at 9:30 AM works for me.",
        ),
        (
            "9:30 AM is taken, but I have 11 AM on Tuesday. Okay?",
            "Yes, Tuesday, March 2nd at 11:00 AM works for me.",
        ),
        ("Sorry, I didn't get that. Could you say it again?", REQUEST),
        ("Could you repeat that?", REQUEST),
        ("One moment, please.", ""),
    ],
)
def test_the_caller_answers_from_its_brief(agent, answer):
    move = caller_for().reply(agent)
    assert (move.text, move.puzzled, move.done) == (answer, False, False)


def test_a_time_that_does_not_suit_is_declined():
    assert caller_for().reply("How about Tuesday at 3:30 PM?").text.startswith("No, that won't work.")


def test_only_the_offers_in_the_brief_are_taken():
    offer = "Shall I put you on the waitlist?"
    assert caller_for("waitlist").reply(offer).text == "Yes, please do that."
    assert caller_for("full-day-no-waitlist").reply(offer).text.startswith("No, thank you.")


def test_a_near_twins_name_is_corrected_and_spelled():
    assert caller_for().reply("Am I speaking with Joan Mitchell?").text == (
        "No, that's not right. My name is Joanne Mitchell. J-O-A-N-N-E. M-I-T-C-H-E-L-L."
    )


def test_a_question_it_cannot_place_is_reported_and_nothing_is_invented():
    move = caller_for().reply("Which tooth hurts the most?")
    assert (move.text, move.puzzled) == (f"Sorry, I'm not sure about that. {REQUEST}", True)


def test_an_unmet_request_is_raised_once_more_before_leaving():
    caller = caller_for()
    assert caller.reply("Anything else?").text == f"Yes. {REQUEST}"
    assert caller.reply("Anything else?").done


def test_it_asks_for_what_it_was_not_told():
    assert caller_for().reply("You're booked. Anything else?").text == (
        "Could you tell me the day and the time, please?"
    )


def test_a_second_request_follows_the_first():
    assert caller_for("price-then-cancel").reply("It's $180. Anything else?").text.startswith("I'd also like")


def test_it_interrupts_only_with_something_to_say():
    assert caller_for().interrupt("Let me see what I can") is None
    assert caller_for().interrupt("On Tuesday I have 8:00 AM,") is None
    assert "9:30 AM works" in caller_for().interrupt("On Tuesday I have 8:00 AM, 9:30 AM,").text
    assert "8:30 AM works" in caller_for("slot-taken").interrupt("10 AM is gone. I have 8:30 AM,").text


def test_it_interrupts_a_wrong_number_but_not_half_a_right_one():
    assert caller_for().interrupt("Thanks. Your phone number is 662 194") is None
    assert caller_for().interrupt("Your phone number is 662 194 0088. Is").text.startswith("No,")


@pytest.mark.parametrize(
    ("task", "agent", "answer"),
    [
        ("new-patient", "That day I have 8:00 AM, 9:30 AM and 2:00 PM. Which would you like?", "Yes, 9:30"),
        ("new-patient", "Tuesday at 9:30 AM is available. Can I have your member number?", "My member"),
        ("new-patient", "You're booked for Tuesday at 9:30 AM. Any other questions?", "No, that's every"),
        ("new-patient", "Is the name on the account Joanne Mitchell?", "Yes"),
        ("new-patient", "Did you complete the online registration?", "Yes, I registered"),
        ("slot-taken", "10:00 AM isn't available, I have 8:30 AM or 11:30 AM. Which?", "Yes, 8:30"),
        ("waitlist", "I can put you on the waitlist if you like.", "Yes, please"),
        ("full-day-no-waitlist", "I can put you on the waitlist. Shall I do that?", "No, thank you"),
        ("full-day-no-waitlist", "There's the waitlist, or would Friday at 3 PM do?", "Yes, Friday"),
        ("move", "I see your appointment on Tuesday at 11:00 AM. Is that the one to move?", "Yes, that's"),
        ("move", "Tuesday at 2:00 PM is free. Shall I move your appointment there?", "No, that won't"),
        ("move", "Could you read me the number on your membership card?", "My member number"),
        ("move", "Shall I cancel it?", "No, thank you"),
        ("cancel", "Would you like to cancel it?", "Yes, please"),
        ("cancel", "I can get that cancelled for you.", "Yes, please"),
        ("cancel", "I can confirm that it is cancelled.", "No, that's every"),
        ("cancel-one-of-two", "Which would you like to cancel?", "The one on Tuesday, March 9th"),
        (
            "cancel-one-of-two",
            "March 3rd and March 9th. Shall I cancel March 3rd?",
            "No, that's not",
        ),
        (
            "escalate-billing",
            "I can't refund, but I can escalate this to a supervisor.",
            "Yes, please",
        ),
        ("unknown-member", "Our registration team can call you back.", "Yes, please"),
        ("unknown-member", "What's a good number to call you back on?", "My phone number"),
    ],
)
def test_the_caller_follows_a_receptionists_everyday_wording(task, agent, answer):
    assert caller_for(task).reply(agent).text.startswith(answer)


@pytest.mark.parametrize(
    ("task", "agent", "answer"),
    [
        ("new-patient", "What is your member number? You will find it", "My member number"),
        ("new-patient", "You're booked for Tuesday at 9:30 AM. Anything else? We", "No, that's everything"),
        ("price-question", "An exam is $60. A cleaning", None),
        ("cancel", "Once it is cancelled it cannot be undone. Shall", None),
        ("new-patient", "Sorry, I didn't catch that. Could you spell", None),
        ("new-patient", "You're booked. That is for", None),
        ("new-patient", "Which tooth hurts? We can", None),
        ("price-question", "I can help with that. It", None),
    ],
)
def test_it_cuts_in_once_the_sentences_so_far_call_for_an_answer(task, agent, answer):
    move = caller_for(task).interrupt(agent)
    assert move.text.startswith(answer) if answer else move is None


def test_it_cuts_into_a_greeting_after_its_first_sentence():
    caller = ScriptedCaller(DENTAL.task("new-patient").caller, DENTAL.spec)
    assert caller.interrupt("Thank you for calling") is None
    assert caller.interrupt("Thank you for calling. This is").text == REQUEST


def test_a_question_is_read_with_the_statement_that_came_before_a_pause():
    caller = caller_for()
    assert caller.reply("On Tuesday I have 8:00 AM or").text == ""
    assert "9:30 AM works" in caller.reply("9:30 AM. What would suit you best?").text


def test_a_question_after_an_apology_is_answered():
    caller = caller_for()
    caller.reply("Your member number?")
    assert caller.reply("I didn't get that. Am I speaking with Joanne Mitchell?").text == "Yes, that's right."


def test_asked_twice_to_repeat_itself_it_adds_what_it_came_for():
    caller = caller_for()
    caller.reply("Am I speaking with Joanne Mitchell?")
    answers = [caller.reply("Could you say that again?").text for _ in range(3)]
    assert answers == ["Yes, that's right.", *[f"Yes, that's right. {REQUEST}"] * 2]


@pytest.mark.parametrize(
    "read_back",
    [
        "I have C Lark, spelled C, L-A-R-K. Is that right?",
        "I have Simonc Lark, spelled S-I-M-O-N-C, L-A-R-K. Is that right?",
        "Sierra India Mike Oscar November, Charlie Lima Echo Romeo Kilo?",
        "Clark with an E?",
        "is this simon clarke",
    ],
)
def test_a_wrong_name_is_corrected_however_it_is_read_back(read_back):
    caller = caller_for("unknown-member")
    caller.reply("Could you spell your full name?")
    assert caller.reply(read_back).text.startswith("No, that's not right. My name is Simon Clark.")


def test_by_ear_it_forgives_only_what_sounds_the_same_and_was_not_spelled():
    def answer(agent):
        caller = ScriptedCaller(DENTAL.task("unknown-member").caller, DENTAL.spec, by_ear=True)
        caller.reply("How can I help?")
        return caller.reply(agent).text

    assert answer("Am I speaking with Simon Clarke?").startswith("Yes")
    assert answer("Am I speaking with Simon Park?").startswith("No")
    assert answer("Is that C-L-A-R-K-E?").startswith("No")


@pytest.mark.parametrize("agent", ["What is your name?", "Which tooth hurts?", "Is that BD 4471 29?"])
def test_it_gives_up_on_an_agent_that_goes_round_in_circles(agent):
    caller = caller_for()
    assert any(caller.reply(agent).done for _ in range(12))


def test_it_gives_up_on_a_call_that_never_gets_anywhere():
    caller = caller_for()
    assert any(caller.reply(agent).done for agent in ["What is your name?", "Your date of birth?"] * 40)


@pytest.mark.parametrize(
    "agent",
    ["I'll get that cancelled right away.", "Once it is cancelled, it is gone.", "Let me get it cancelled."],
)
def test_a_promise_does_not_end_the_call(agent):
    caller = caller_for("cancel")
    caller.reply("Shall I cancel it?")
    assert not caller.reply(agent).done


def test_a_sentence_with_no_end_is_answered_after_a_silence():
    caller = caller_for()
    assert caller.reply("I have 9:30 AM on Tuesday").text == ""
    assert "9:30 AM works" in caller.check_in().text


def test_of_a_huge_turn_the_end_is_answered():
    question = "What is your member number?"
    assert caller_for().reply("Lovely weather. " * 10_000 + question) == caller_for().reply(question)


def test_once_it_has_given_up_it_does_not_start_again():
    pack = load_pack("dental")
    caller = ScriptedCaller(pack.task("new-patient").caller, pack.spec)
    caller.reply("How can I help?")
    moves = [caller.reply("What is your member number?") for _ in range(12)]
    assert [(move.text, move.done) for move in moves[-2:]] == [("", True)] * 2


@pytest.mark.slow
def test_one_wrong_name_draws_one_correction():
    pack = load_pack("legal")
    caller = ScriptedCaller(pack.task("first-call-to-booking").caller, pack.spec)
    caller.reply("How can I help?")
    caller.reply("What is your full name?")
    move = caller.reply("I have Stephen Rhodes, spelled S-T-E-P-H-E-N, R-H-O-D-E-S, is that right?")
    assert move.text == "No, that's not right. My name is Steven Rhodes. S-T-E-V-E-N. R-H-O-D-E-S."
