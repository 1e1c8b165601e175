"""A receptionist behind an endpoint, for the price-question task."""

import json

from tests.endpoint import Answer

PRICE_CALL = ("get_price", {"treatment": "whitening"})


def price_receptionist(body, **answer):
    last = body["messages"][-1]
    if last["role"] == "tool":
        return Answer(f"That comes to ${json.loads(last['content'])['dollars']}. Anything else?", **answer)
    if "whitening" in last["content"]:
        return Answer(calls=[PRICE_CALL], **answer)
    return Answer("Goodbye." if "bye" in last["content"].lower() else "Hello. How can I help?", **answer)
