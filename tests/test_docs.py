"""The manual's links lead somewhere, and its commands work."""

import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest

from cabinet.cli.main import COMMANDS, run
from cabinet.loop import Loop

ROOT = Path(__file__).parent.parent
PAGES = [
    ROOT / "README.md",
    *sorted((ROOT / "hardware").rglob("README.md")),
    *sorted((ROOT / "docs").glob("*.md")),
    ROOT / "tests" / "README.md",
]
FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.MULTILINE | re.DOTALL)
# The script's own jobs, which have tests of their own.
NOT_THE_GAMES = {"test", "hardware", "soundtrack", "translations"}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def _prose(page):
    return FENCE.sub("", page.read_text(encoding="utf-8"))


def _links(page):
    return re.findall(r"\]\(([^)\s]+)\)", _prose(page))


def _anchors(page):
    headings = re.findall(r"^#+ (.*)", _prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def _shell_lines(page):
    blocks = FENCE.findall(page.read_text(encoding="utf-8"))
    return [
        line.strip() for kind, block in blocks if kind == "sh" for line in block.splitlines() if line.strip()
    ]


@each_page
def test_every_link_leads_to_a_file_and_a_heading(page):
    for link in _links(page):
        if not link.startswith("https://"):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            assert target.exists(), link
            assert not anchor or anchor in _anchors(target), link


def test_the_readme_leads_to_every_page():
    assert {ROOT / link.partition("#")[0] for link in _links(PAGES[0])} >= set(PAGES[1:])


def test_every_command_is_in_the_table_of_commands():
    table = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    assert [name for name in COMMANDS if not re.search(f"`{name}[ `]", table)] == []


def test_the_readmes_film_is_under_3_mb():
    assert (ROOT / "docs" / "pictures" / "play.gif").stat().st_size < 3_000_000


@pytest.mark.skipif(os.name != "posix", reason="the examples are for a POSIX shell")
@pytest.mark.parametrize("page", [page for page in PAGES if _shell_lines(page)], ids=lambda page: page.stem)
def test_the_shell_examples_work(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(Loop, "run", Loop.run_frame)  # a window opens, draws once, and closes
    (tmp_path / "tests").symlink_to(ROOT / "tests")
    for line in _shell_lines(page):
        program, *words = shlex.split(line, comments=True)
        if program != "./run":
            subprocess.run(line, shell=True, check=True)
        elif not NOT_THE_GAMES & set(words[:1]):
            allowed = (0, 1) if words == ["doctor"] else (0,)  # it may well find something on this machine
            assert run(words) in allowed, (line, capsys.readouterr().err)
