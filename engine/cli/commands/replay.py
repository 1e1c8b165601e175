"""The replay command."""

from typer import Typer

commands = Typer()
