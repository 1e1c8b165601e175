"""Tool schemas are sent without references."""

import json
import random
from typing import Literal

import pytest
from pydantic import BaseModel, Field

from engine.llm.chat import Chat
from engine.llm.messages import inline_refs, wire_tools


class Item(BaseModel):
    kind: Literal["bell", "lamp"]
    parts: list["Item"] = []


class Order(BaseModel):
    first: Item = Field(description="The main one.")
    definitions: str = "#/$defs"


def test_a_tool_is_sent_with_its_definitions_in_place():
    tool = {"name": "order", "parameters": Order.model_json_schema()}
    sent = wire_tools(Chat("", (), (tool,)))[0]["function"]["parameters"]
    first = sent["properties"]["first"]
    assert (first["description"], first["properties"]["kind"]["enum"]) == ("The main one.", ["bell", "lamp"])
    assert first["properties"]["parts"]["items"]["properties"]["parts"]["items"] == {"type": "object"}
    assert sent["properties"]["definitions"]["default"] == "#/$defs"
    assert ("$defs" in sent, "$ref" in json.dumps(sent), "$defs" in tool["parameters"]) == (
        False,
        False,
        True,
    )


def test_definitions_that_double_at_every_level_stay_small():
    pairs = {f"d{n}": {"anyOf": [{"$ref": f"#/$defs/d{n + 1}"}] * 2} for n in range(60)}
    assert len(json.dumps(inline_refs({"$ref": "#/$defs/d0", "$defs": pairs | {"d60": {}}}))) < 20_000


@pytest.mark.parametrize("seed", range(20))
def test_inlining_undoes_any_moving_of_parts_into_definitions(seed):
    streams, definitions = random.Random(seed), {}

    def schemas(depth):
        whole = moved = {"type": streams.choice(["string", "integer"]), "default": {"$ref": "#"}}
        if depth:
            parts = {name: schemas(depth - 1) for name in streams.sample(["a", "$ref", "$defs", "enum"], 2)}
            whole, moved = ({"properties": {name: part[at] for name, part in parts.items()}} for at in (0, 1))
        if streams.random() < 0.5:
            return whole, moved
        definitions[f"a/b {len(definitions)}"] = moved
        return whole, {"$ref": f"#/$defs/a~1b%20{len(definitions) - 1}"}

    whole, moved = schemas(4)
    assert inline_refs(moved | {"$defs": definitions}) == whole
