"""`python -m coldsnap_tools.lint [PATH...]`."""

import sys
from pathlib import Path

import click

from coldsnap.errors import Failure, plain
from coldsnap_tools.lint import check_file, device_files


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
def main(paths: tuple[Path, ...]) -> None:
    """Find what a board would refuse in these files, in the device code of these folders, or in all of it."""
    files = [file for path in paths for file in (device_files([path]) if path.is_dir() else [path])]
    if paths and not files:
        raise click.UsageError("there is no device code there; name a file to check it all the same")
    try:
        findings = [finding for file in files or device_files() for finding in check_file(file)]
    except (Failure, OSError) as error:
        raise click.ClickException(plain(str(error)))
    for finding in findings:
        click.echo(plain(str(finding)))
    sys.exit(1 if findings else 0)


if __name__ == "__main__":
    main()
