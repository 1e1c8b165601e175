"""The labelled text parses, and gives consistent batches. Training itself needs PyTorch."""

from pathlib import Path

import pytest
from tokenizers import Tokenizer

from audio.models.dialogue.labels import BASE
from audio.models.hub import fetch
from benchmarks import training
from benchmarks.training.batches import Batches
from benchmarks.training.scenes import Piece, read_scenes, read_statements

HERE = Path(training.__file__).parent


def test_a_line_gives_its_segments_spans_and_links(tmp_path):
    (tmp_path / "a.txt").write_text("# a\nfact n number: how many\n@ack Hi. @confirm>!move [Six|=n], yes?\n")
    [[greeting, check]] = next(read_scenes(tmp_path / "a.txt")).turns
    assert (greeting.acts, check.acts, check.link, check.negated) == (("ack",), ("confirm",), "move", True)
    assert Piece("Six", "value", "n") in check.pieces


def test_an_unknown_act_is_refused(tmp_path):
    (tmp_path / "a.txt").write_text("# a\n@shout Hi.\n")
    with pytest.raises(ValueError, match="@shout"):
        list(read_scenes(tmp_path / "a.txt"))


@pytest.mark.slow
def test_every_link_of_the_labelled_turns_has_its_target():
    scenes = [scene for path in HERE.glob("turns/*.txt") for scene in read_scenes(path)]
    for scene in scenes:
        segments = [segment for turn in scene.turns for segment in turn]
        assert {segment.link for segment in segments} <= {"", *scene.matters}, scene.source
        assert {piece.link for each in segments for piece in each.pieces} <= {"", *scene.facts}, scene.source
    statements = [each for path in HERE.glob("statements/*.txt") for each in read_statements(path)]
    batch = Batches(scenes, statements, Tokenizer.from_file(str(fetch(BASE, "tokenizer.json"))))[0]
    assert len(batch.pairs) == len(batch.relations)
    assert all(link.answer in (None, *link.candidates) for link in batch.links)
