"""The `rules` reader, which turns an agent's turn into dialogue acts. Start at `reader`."""
