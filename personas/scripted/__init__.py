"""The keyless caller. `reading` makes out the agent's turn, and `caller` decides what to say to it."""

from personas.scripted.caller import ScriptedCaller

__all__ = ["ScriptedCaller"]
