"""Rebuilds the adapter of the dialogue model, from the labelled text here and SGD."""
