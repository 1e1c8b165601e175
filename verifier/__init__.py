"""The tick log, and pure functions of it: reward and metrics."""
