"""`doctor`: what is wrong with this machine, and how to fix it."""

import json
import shutil
import textwrap
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

from cabinet.cli.installed_files import installed_files, warn_if_the_game_has_other_files
from cabinet.cli.options import ConfigFile, DataDir, Overrides
from cabinet.cli.terminal import escape_controls
from cabinet.errors import BadInput
from cabinet.storage.paths import config_path, data_folder
from cabinet.storage.settings.file import check_paths, combine, load_settings, parse_overrides
from cabinet.system.doctor import CheckContext, Finding, Status, run_checks

_REPORT_VERSION = 1
_COLORS = {Status.OK: "green", Status.WARNING: "yellow", Status.PROBLEM: "red"}
_MARGIN = " " * 22


def command(
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    config: ConfigFile = None,
    data_dir: DataDir = None,
    overrides: Overrides = None,
) -> None:
    """Check this machine, and give each problem its fix. Exit status 1 if there is a problem."""
    check_paths(config, data_dir)
    warn_if_the_game_has_other_files(config, data_dir)
    context = _check_context(config, data_dir, overrides)
    findings = run_checks(context)
    counts = Counter(finding.status for finding in findings.values())
    if as_json:
        checks = [
            {"name": name, "status": finding.status, "detail": finding.detail, "fix": finding.fix}
            for name, finding in findings.items()
        ]
        report = {"version": _REPORT_VERSION, "ok": not counts[Status.PROBLEM], "checks": checks}
        print(json.dumps(report, indent=2))
    else:
        _print_findings(findings)
        print(f"\n{_count_text(counts, Status.PROBLEM).capitalize()}, {_count_text(counts, Status.WARNING)}.")
    if counts[Status.PROBLEM]:
        raise typer.Exit(BadInput.exit_status if context.settings_error else 1)


def _check_context(config: Path | None, data_dir: Path | None, overrides: Overrides) -> CheckContext:
    """The files and settings to check: those given as options, or else those of the installed cabinet."""
    files = installed_files(config, data_dir)
    config, data_dir = files.named_config, files.named_data_dir
    paths = config_path(config), data_folder(data_dir)
    try:
        return CheckContext(*paths, load_settings(config, None, overrides))
    except BadInput as error:
        # A bad settings file becomes a finding, and the other checks run on the defaults.
        # A wrong --set is a wrong call instead, and raises again here.
        return CheckContext(*paths, combine(None, parse_overrides(overrides)), str(error))


def _print_findings(findings: Mapping[str, Finding]) -> None:
    for name, finding in findings.items():
        status = typer.style(f"{finding.status:<9}", fg=_COLORS.get(finding.status))
        typer.echo(f"{status}{name:<13}{_wrapped(finding.detail)}")
        if finding.fix:
            typer.echo(f"{_MARGIN}{_wrapped(f'Fix: {finding.fix}')}")


def _wrapped(text: str) -> str:
    """The text wrapped to the terminal's width, with later lines indented to the margin."""
    width = max(40, shutil.get_terminal_size((1000, 0)).columns - len(_MARGIN) - 1)
    return f"\n{_MARGIN}".join(
        textwrap.wrap(escape_controls(text), width, break_long_words=False, break_on_hyphens=False)
    )


def _count_text(counts: Mapping[Status, int], status: Status) -> str:
    """Such as "no problems" or "1 warning"."""
    return f"{counts[status] or 'no'} {status}{'' if counts[status] == 1 else 's'}"
