"""Recordings of real calls: their formats, their channels, and the speech in each."""
