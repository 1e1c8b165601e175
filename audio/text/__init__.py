"""Text on its way into speech, and values on their way out of it."""
