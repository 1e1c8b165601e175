"""Measures the scripted caller by what it says. README.md gives the methods."""
