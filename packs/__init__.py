"""Worlds: the pack format, its loader, and tools over SQLite. Imports nothing else of Tickline."""

from packs.tools import Context, ToolError, tool

__all__ = ["Context", "ToolError", "tool"]
