"""The scripted caller's readers other than `rules`: a language model, and the user's own code."""
