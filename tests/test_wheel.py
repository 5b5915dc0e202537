"""The wheel holds all that the commands need."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from support.drives import image_of, read

ROOT = Path(__file__).parent.parent
NOT_OURS = {"__pycache__", "node_modules", "package-lock.json"}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    [path] = WheelBuilder(str(ROOT)).build(
        directory=str(tmp_path_factory.mktemp("dist")), versions=["standard"]
    )
    with zipfile.ZipFile(path) as archive:
        yield archive


def test_the_wheel_holds_every_file_of_every_package(wheel):
    wanted = set()
    for package in ROOT.glob("*/coldsnap*/__init__.py"):
        for folder, folders, files in os.walk(package.parent):
            folders[:] = set(folders) - NOT_OURS
            inside = Path(folder).relative_to(package.parent.parent)
            wanted |= {(inside / name).as_posix() for name in set(files) - NOT_OURS if name[0] != "."}
    held = {name for name in wheel.namelist() if ".dist-info/" not in name and "/." not in name}
    assert held == wanted
    assert {".art", ".txt", ".toml"} <= {Path(name).suffix for name in held}


def test_the_wheel_plays_and_builds_the_same_bytes_elsewhere(wheel, tmp_path, sample):
    if not sample(False, True):
        pytest.skip("a build with no cache takes seconds; give --full")
    wheel.extractall(tmp_path / "site")
    elsewhere = {"PYTHONPATH": str(tmp_path / "site"), "XDG_CACHE_HOME": str(tmp_path), "PYTHONHASHSEED": "7"}
    for arguments in (
        "play snowstack --headless --monkey 20 --data drive",
        "build --board pygamer --out out",
    ):
        command = [sys.executable, "-m", "coldsnap_tools", *arguments.split()]
        subprocess.run(command, cwd=tmp_path, env=os.environ | elsewhere, check=True)
    assert {path: data for path, data in read(tmp_path / "out").items() if data} == image_of("pygamer")
