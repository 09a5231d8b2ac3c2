"""`doctor`: what is wrong with this machine, and how to fix it."""

import json
import shutil
import textwrap
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from cabinet.cli.options import ConfigFile, DataDir, Overrides
from cabinet.cli.terminal import plain
from cabinet.errors import BadInput
from cabinet.service.doctor import Finding, Verdict, Visit, examine
from cabinet.service.install.receipt import read_receipt
from cabinet.service.system import System
from cabinet.storage.places import config_path, data_folder
from cabinet.storage.settings_file import check_places, combine, load_settings, parse_overrides

_REPORT_VERSION = 1
_COLORS = {Verdict.OK: "green", Verdict.WARNING: "yellow", Verdict.PROBLEM: "red"}
_MARGIN = " " * 22


def command(
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    config: ConfigFile = None,
    data_dir: DataDir = None,
    overrides: Overrides = None,
) -> None:
    """Check this machine, and give each problem its fix. Exit status 1 if there is a problem."""
    check_places(config, data_dir)
    visit = _visit(config, data_dir, overrides)
    findings = examine(visit)
    counts = Counter(finding.verdict for finding in findings.values())
    if as_json:
        checks = [
            {"name": name, "status": finding.verdict, "detail": finding.detail, "fix": finding.fix}
            for name, finding in findings.items()
        ]
        report = {"version": _REPORT_VERSION, "ok": not counts[Verdict.PROBLEM], "checks": checks}
        print(json.dumps(report, indent=2))
    else:
        _print(findings)
        print(f"\n{_count(counts, Verdict.PROBLEM).capitalize()}, {_count(counts, Verdict.WARNING)}.")
    if counts[Verdict.PROBLEM]:
        raise typer.Exit(BadInput.exit_status if visit.settings_fault else 1)


def _visit(config: Path | None, data_dir: Path | None, overrides: Overrides) -> Visit:
    """Unless told otherwise, look at the files that the installed cabinet uses."""
    with suppress(BadInput, OSError):
        installed = read_receipt(System())
        config = config or (Path(installed.config) if installed.config else None)
        data_dir = data_dir or (Path(installed.data_dir) if installed.data_dir else None)
    places = config_path(config), data_folder(data_dir)
    try:
        return Visit(*places, load_settings(config, None, overrides))
    except BadInput as error:
        # A wrong --set raises again here. A bad file is a finding, and must not hide the others.
        return Visit(*places, combine(None, parse_overrides(overrides)), str(error))


def _print(findings: Mapping[str, Finding]) -> None:
    for name, finding in findings.items():
        verdict = typer.style(f"{finding.verdict:<9}", fg=_COLORS.get(finding.verdict))
        typer.echo(f"{verdict}{name:<13}{_wrapped(finding.detail)}")
        if finding.fix:
            typer.echo(f"{_MARGIN}{_wrapped(f'Fix: {finding.fix}')}")


def _wrapped(text: str) -> str:
    width = max(40, shutil.get_terminal_size((1000, 0)).columns - len(_MARGIN) - 1)
    return f"\n{_MARGIN}".join(
        textwrap.wrap(plain(text), width, break_long_words=False, break_on_hyphens=False)
    )


def _count(counts: Mapping[Verdict, int], verdict: Verdict) -> str:
    return f"{counts[verdict] or 'no'} {verdict}{'' if counts[verdict] == 1 else 's'}"
