"""The paired comparison of two runs. A new figure goes in figures.py, and a format in exports.py."""
