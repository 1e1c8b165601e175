"""Samples and speech. Imports nothing else of Tickline."""
