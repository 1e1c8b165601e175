"""The import command."""

from typer import Typer

commands = Typer()
