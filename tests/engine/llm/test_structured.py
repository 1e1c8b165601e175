"""Asking a model for JSON of a given shape."""

import pytest
from pydantic import BaseModel, ConfigDict

from engine.llm.chat import Chat, Message
from engine.llm.remote.model import RemoteModel
from engine.llm.remote.responses import responses_request
from engine.llm.structured import ATTEMPTS, answers, json_schema
from engine.settings.llm import ModelSettings
from tests.endpoint import Endpoint, error


class Count(BaseModel):
    model_config = ConfigDict(extra="forbid")
    n: int


def counts(endpoint, problem_in=lambda _: None):
    model = RemoteModel("m", ModelSettings(base_url=endpoint.url), schema=json_schema(Count))
    return [
        each.n for each in answers(model, Chat("Count.", (Message("user", "a b"),), ()), Count, problem_in)
    ]


@pytest.mark.parametrize(
    ("replies", "found", "requests"),
    [
        (['{"n": 2}'], [2], 1),
        (['Here:\n```json\n{"n": 2}\n```'], [2], 1),
        (["Two.", '{"n": "many"}', '{"n": 2}'], [2], 3),
        (['{"n": 1}', '{"n": 2}'], [1, 2], 2),
        ([""], [], ATTEMPTS),
        (['{"n":' * 5000 + "}"], [], ATTEMPTS),
    ],
)
def test_a_bad_reply_is_asked_for_again(replies, found, requests):
    with Endpoint(*replies) as endpoint:
        assert counts(endpoint, lambda count: "Too few." if count.n < 2 else None) == found
    assert len(endpoint.bodies) == requests


def test_the_schema_is_sent_until_the_endpoint_refuses_it():
    with Endpoint(error(400, "This response_format type is unavailable now"), '{"n": 2}') as endpoint:
        assert counts(endpoint) == [2]
    first, second = endpoint.bodies
    assert first["response_format"] == {"type": "json_schema", "json_schema": json_schema(Count)}
    assert "response_format" not in second
    translated = responses_request(first)
    assert translated["text"] == {"format": {"type": "json_schema", **json_schema(Count)}}
    assert "response_format" not in translated
