"""From settings to files: plan a call, wire it up, place it, and batch many."""
