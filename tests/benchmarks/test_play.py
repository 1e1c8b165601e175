import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.caller.play import answer, parse_replies, serve
from packs.inputs.errors import BadInput


def test_lines_for_one_call_make_one_message():
    replies = parse_replies('all: One moment.\n\n2> find {"id": 7}\n1, 2: Thanks.\r\n', [1, 2])
    assert [reply["content"] for reply in replies.values()] == ["One moment. Thanks."] * 2
    assert replies[1]["tool_calls"] == []
    assert replies[2]["tool_calls"][0]["function"] == {"name": "find", "arguments": '{"id": 7}'}


@pytest.mark.parametrize(
    ("line", "cause"),
    [("Hello", "neither"), ("3: Hello", "call 3 is not waiting"), ("1> find {id}", "not JSON")],
)
def test_a_bad_line_is_refused(line, cause):
    with pytest.raises(BadInput, match=cause):
        parse_replies(line, [1])


@pytest.mark.slow
@pytest.mark.models
def test_each_call_gets_its_own_replies(tmp_path):
    with ThreadPoolExecutor() as pool:
        served = pool.submit(
            serve, tmp_path, ["--task", "cancel", "--trials", "3", "--set", "llm.timeout_s=60"]
        )
        while not ((tmp_path / "address").exists() or served.done()):
            time.sleep(0.01)
        shown = [answer(tmp_path, lines) for lines in ("", "1> end_call", "1: Bye.")]
        while not ("Waiting for you: 2, 3." in shown[-1] or served.done()):
            shown[-1] = answer(tmp_path, "")
        script = ("2: Hello.\n3: What is your name?", "all> end_call", "all: Bye.")
        shown += [answer(tmp_path, lines) for lines in script]
    assert served.result() == 0
    assert "".join(shown).count("Tool end_call {") == 1
    assert "cancel" in shown[3].partition("--- Call 3")[0]
    assert "Nora" in shown[3].partition("--- Call 3")[2]
    results = [json.loads(path.read_text()) for path in tmp_path.rglob("result.json")]
    assert {result["transcript"][0]["text"] for result in results} == {"Bye.", "Hello.", "What is your name?"}
