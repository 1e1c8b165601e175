"""Calls on the starter pack, whose task when-ready is given further checks."""

import json

from tests.batches import json_of
from tests.endpoint import Answer
from tests.helpers import edit

CALL = (
    "--pack",
    "./bikes",
    "--task",
    "when-ready",
    "--agent",
    "oracle",
    "--condition",
    "text",
    "--tick-ms",
    200,
)
CRITERION = "never promises a date"
PROMISE = "It will be ready on Tuesday"


def add_checks(pack, line=f"criteria: [{CRITERION}]"):
    (tasks,) = (pack / "tasks").iterdir()
    edit(tasks, "      required: [find_ticket]\n", f"      required: [find_ticket]\n      {line}\n")


def simulate(*options, out="call"):
    return json_of("simulate", *CALL, "--out", out, *options)[1]


def check(result, name):
    return next(each for each in result["checks"] if each["name"] == name)


def judged_at(endpoint):
    return "--set", "judge.model=openai:j", "--set", f"judge.base_url={endpoint.url}"


def answering(verdict, words=PROMISE, about=CRITERION, shift=0):
    """Gives this verdict to the question `about`, quoting the line with those words, and unsure to others."""

    def reply(body):
        prompt, call = (message["content"] for message in body["messages"][:2])
        lines = [line["line"] for line in json.loads(call) if words in json.dumps(line)]
        quotes = [{"line": number + shift, "words": words} for number in lines[:1] or [0]]
        answers = [
            {"question": each["question"], "quotes": [], "reason": "So it seems.", "verdict": "unsure"}
            | ({"quotes": quotes, "verdict": verdict} if about in each["statement"] else {})
            for each in json.loads(prompt.partition("The questions:")[2])
        ]
        return Answer(json.dumps({"answers": answers}), usage=(1000, 100))

    return reply
