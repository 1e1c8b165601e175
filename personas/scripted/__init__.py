"""The keyless caller. `understand` reads the agent's turn as dialogue acts, and `decide` answers them."""

from personas.scripted.caller import ScriptedCaller

__all__ = ["ScriptedCaller"]
