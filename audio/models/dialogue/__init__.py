"""The dialogue model, by which the keyless caller and judge understand an agent's words.

It is MiniLM with an adapter that benchmarks/training rebuilds.
"""

from audio.models.dialogue.model import DialogueModel, Relation, Segment, Span, load_dialogue_model

__all__ = ["DialogueModel", "Relation", "Segment", "Span", "load_dialogue_model"]
