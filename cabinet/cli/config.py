"""`config show|check|set|path`: shows, checks and changes the settings file."""

import json
from typing import Annotated

import typer

from cabinet.cli.cabinet_files import finish_interrupted_restore
from cabinet.cli.installed_files import warn_if_the_game_has_other_files
from cabinet.cli.options import ConfigFile, DataDir, Overrides
from cabinet.cli.terminal import escape_controls, say
from cabinet.settings import Settings
from cabinet.settings.build import by_section, parse_pairs, values_of
from cabinet.settings.values import as_toml
from cabinet.settings.warnings import find_warnings
from cabinet.storage.paths import config_path, data_folder
from cabinet.storage.settings.file import (
    check_paths,
    last_good_path,
    load_settings,
    parse_overrides,
    save_changes,
    save_last_good,
)
from cabinet.storage.settings.text import template

command = typer.Typer(help="Show, check or change the settings.", rich_markup_mode=None)


@command.callback()
def _store_group_options(
    context: typer.Context, config: ConfigFile = None, data_dir: DataDir = None, overrides: Overrides = None
) -> None:
    context.obj = (config, data_dir, overrides)


def _merged_options(
    context: typer.Context, config: ConfigFile, data_dir: DataDir, overrides: Overrides
) -> tuple[ConfigFile, DataDir, list[str]]:
    """The three common options, which may come before the subcommand or after it."""
    group_config, group_data_dir, group_overrides = context.obj
    config, data_dir = config or group_config, data_dir or group_data_dir
    warn_if_the_game_has_other_files(config, data_dir)
    finish_interrupted_restore(data_dir)  # or it would later undo a `config set`
    return config, data_dir, [*(group_overrides or []), *(overrides or [])]


@command.command()
def show(
    context: typer.Context,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object, by section.")] = False,
    config: ConfigFile = None,
    data_dir: DataDir = None,
    overrides: Overrides = None,
) -> None:
    """Print the settings in force, as a settings file."""
    settings = load_settings(*_merged_options(context, config, data_dir, overrides))
    print(json.dumps(by_section(settings), indent=2) if as_json else template(values_of(settings)).rstrip())


@command.command()
def check(
    context: typer.Context, config: ConfigFile = None, data_dir: DataDir = None, overrides: Overrides = None
) -> None:
    """Say whether the settings file is good. Exit status 2 if it is not."""
    config, data_dir, overrides = _merged_options(context, config, data_dir, overrides)
    has_warnings = _print_warnings(load_settings(config, data_dir, overrides))
    file = config_path(config)
    if file.exists():
        print(escape_controls(f"{file} can be used, with warnings." if has_warnings else f"{file} is good."))
    else:
        print(escape_controls(f"There is no {file} yet, so the defaults apply."))


def _print_warnings(settings: Settings) -> bool:
    """True if there were any."""
    warnings = find_warnings(settings)
    for warning in warnings:
        say(f"Warning: {warning}")
    return bool(warnings)


@command.command("set")
def set_(
    context: typer.Context,
    pairs: Annotated[list[str], typer.Argument(metavar="SECTION.KEY=VALUE...", show_default=False)],
    config: ConfigFile = None,
    data_dir: DataDir = None,
    overrides: Overrides = None,
) -> None:
    """Save one or more settings, all or none. The file's comments are kept."""
    config, data_dir, overrides = _merged_options(context, config, data_dir, overrides)
    check_paths(None, data_dir)
    if parse_overrides(overrides):
        say("--set lasts for one run, so its values are not saved.")
    changes = parse_pairs(pairs)
    saved = save_changes(config_path(config), changes)
    if data_folder(data_dir).is_dir():
        save_last_good(saved, last_good_path(config, data_dir))
    for key, value in changes.items():
        print(escape_controls(f"{key} = {as_toml(value)}"))
    _print_warnings(saved.settings())


@command.command()
def path(
    context: typer.Context, config: ConfigFile = None, data_dir: DataDir = None, overrides: Overrides = None
) -> None:
    """Print where the settings file is, or will be."""
    config, _, overrides = _merged_options(context, config, data_dir, overrides)
    parse_overrides(overrides)
    print(escape_controls(str(config_path(config).absolute())))
