"""The explain command."""

from typer import Typer

commands = Typer()
