"""The phone line and its effects."""
