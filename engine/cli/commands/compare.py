"""The compare command."""

from typer import Typer

commands = Typer()
