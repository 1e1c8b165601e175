"""Workers on a Ray cluster, whose nodes share no disk with this machine."""

from engine.runs.cluster.driver import ray_crew

__all__ = ["ray_crew"]
