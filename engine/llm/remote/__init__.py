"""`openai:MODEL`: any OpenAI-compatible chat endpoint."""

from engine.llm.remote.model import RemoteModel

__all__ = ["RemoteModel"]
