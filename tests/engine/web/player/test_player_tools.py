"""Tool calls in the player: whose they are, the documents that they gave, and long results."""

import re
from dataclasses import replace

from engine.analysis.explain.diagnosis import diagnose
from engine.web.player.call import CallPage
from engine.web.player.exports import audacity_labels
from engine.web.player.pages import as_prose, call_view
from engine.web.player.timeline import lanes
from engine.web.player.transcript import TranscriptRow, transcript_rows
from tests.helpers import run_call
from verifier.log.schema import ToolUse
from verifier.log.transcript import transcript


def dual_control(folder):
    log = run_call(pack="telecom", task="no-data-s0-k1-02", agent="oracle", condition="text", tick_ms=200)
    return CallPage(folder, log, transcript_rows(log, transcript(log)), [], diagnose(log))


def test_each_side_has_its_own_lane_and_label(tmp_path):
    call = dual_control(tmp_path)
    tools = {
        side: lane for side, own in lanes(call.log, call.rows).items() for lane in own if lane.name == "Tools"
    }
    assert {side: len(lane.spans) for side, lane in tools.items()} == {"agent": 1, "caller": 3}
    page = call_view(call, served=False)
    assert (page.count("agent's tool"), page.count("caller's tool")) == (1, 3)
    assert page.index("restart_phone</b>") < re.search(r"restarted\.\s*</p>", page).start()
    assert "\tcaller's tool: restart_phone\n" in audacity_labels(call)


def test_a_search_shows_its_documents_and_their_text_as_text(tmp_path):
    call = dual_control(tmp_path)
    result = {"documents": [{"name": "fees", "text": 'A "fee".\n<b>Two</b>'}]}
    use = ToolUse(
        side="agent", id="1", name="find", arguments={}, ok=True, result=result, documents=("fees", "<i>")
    )
    rubric = call.log.header.rubric.model_copy(update={"documents": ("fees",)})
    log = replace(call.log, header=call.log.header.model_copy(update={"rubric": rubric}))
    page = call_view(replace(call, log=log, rows=[TranscriptRow(0, 0, "agent", tool=use)]), served=False)
    assert "fees (needed)</li>" in page
    assert "<li>&lt;i&gt;</li>" in page
    assert "A &#34;fee&#34;.\n&lt;b&gt;Two" in page


def test_only_a_result_with_long_text_leaves_json():
    assert as_prose({"status": "ok", "lines": [1, 2]}) == ""
    assert as_prose({"ok": True, "text": "One.\nTwo."}) == "ok: true\ntext:\nOne.\nTwo."
