"""The commands and code that the README and the docs show."""

import re
import shlex
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks_in(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


def commands_in(page):
    return [line for block in blocks_in(page, "sh") for line in block.splitlines() if line.strip()]


def with_this_python(command):
    python = shlex.quote(sys.executable)
    return re.sub(r"^python\b", python, re.sub(r"^coldsnap\b", "python -m coldsnap_tools", command))
