"""`coldsnap doctor`: find out what is wrong with a handheld."""

from pathlib import Path

import click

from coldsnap.errors import Failure
from coldsnap_boards import Board
from coldsnap_tools.cli import handheld_options
from coldsnap_tools.install import doctor, talk


@click.command("doctor")
@handheld_options.drive
@handheld_options.port
@handheld_options.board
def command(drive: Path | None, port: str | None, board: Board | None) -> None:
    """Check a handheld's drive, files and ports, fetch its last crash report, and say what to do."""
    faults = []
    with talk.finding_a_board(board):
        for finding in doctor.examine(drive, port, board):
            talk.say(f"{finding.verdict:6}{finding.subject + ':':15}{finding.words}")
            for line in finding.report.splitlines():
                talk.say(" " * 8 + line)
            if finding.verdict == doctor.FAULT:
                faults.append(finding.words)
    if faults:
        raise Failure(faults[0] if len(faults) == 1 else f"{len(faults)} faults; start with: {faults[0]}")
