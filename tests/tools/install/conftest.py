import socket
from types import SimpleNamespace

import platformdirs
import psutil
import pytest

from coldsnap_tools import cli
from coldsnap_tools.image import build
from coldsnap_tools.install import drives
from coldsnap_tools.sync import ports
from support.drives import small_image


@pytest.fixture(autouse=True)
def computer(monkeypatch, tmp_path):
    """A computer with no drives, ports or network but those that a test gives it."""
    computer = SimpleNamespace(mounts=[], ports=[], home=tmp_path / "home")
    computer.mount = lambda path, kind="vfat", options="rw": computer.mounts.append(
        SimpleNamespace(mountpoint=str(path), fstype=kind, opts=options)
    )
    monkeypatch.setattr(psutil, "disk_partitions", lambda all=False: list(computer.mounts))
    monkeypatch.setattr(ports, "listed", lambda: list(computer.ports))
    monkeypatch.setattr(platformdirs, "user_data_path", lambda *_, **__: computer.home)
    monkeypatch.setattr(drives, "_LOOK_EVERY", 0.01)
    monkeypatch.setenv("no_proxy", "*")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("COLDSNAP_DOWNLOADS", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        yield computer


@pytest.fixture
def small(monkeypatch):
    """Builds give a few made-up files."""
    monkeypatch.setattr(build, "build", lambda board, mpy_cross=None: small_image(board.id))


@pytest.fixture
def coldsnap(capsys):
    """Run a command. Gives what it printed, or with `fails`, its one line of complaint."""

    def run(*arguments, fails=0):
        status = cli.run([str(argument) for argument in arguments])
        run.out, error = capsys.readouterr()
        assert status == fails, error
        if fails:
            assert error.startswith("coldsnap: ") and error.count("\n") == 1
        return error if fails else run.out

    return run
