"""Runs batches in the test's own process, which spares each a second of start-up."""

from engine.cli.app import app

TEXT = ("--condition", "text", "--task", "cancel", "--task", "price-question")


def status_of(*arguments):
    """The exit status. Bad input is raised."""
    return app([*map(str, arguments)], standalone_mode=False) or 0


def logs(run, read=lambda path: path.read_bytes()):
    return {path.parent.relative_to(run).as_posix(): read(path) for path in run.rglob("ticks.jsonl")}


def stamps(run):
    return logs(run, lambda path: path.stat().st_mtime_ns)
