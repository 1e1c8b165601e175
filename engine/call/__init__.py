"""One call: the clock, its jobs, the two parties and the loop. Start at loop.py."""
