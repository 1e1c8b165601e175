"""Open language models, run in this process by CTranslate2."""

from engine.llm.local.model import LocalModel, load_local

__all__ = ["LocalModel", "load_local"]
