"""`coldsnap uninstall`: take Coldsnap off a handheld."""

from typing import Any

import click

from coldsnap_tools.cli import handheld_options
from coldsnap_tools.install import flash, talk


@click.command("uninstall")
@handheld_options.drive
@handheld_options.port
@handheld_options.dry_run
def command(**flags: Any) -> None:
    """Remove Coldsnap from a handheld, and put your own files back. Saved games stay."""
    with talk.finding_a_board(None):
        flash.uninstall(flash.Wishes(**flags))
