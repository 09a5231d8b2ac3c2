"""Where the settings file and the data folder are. These functions create nothing."""

import os
from pathlib import Path

import platformdirs

_APP = "speed-cabinet"
REPLAY_SUFFIX = ".replay"


def config_path(config: Path | None) -> Path:
    """The settings file: the one named by `--config`, or the platform's usual one."""
    if config is None:
        return platformdirs.user_config_path(_APP, appauthor=False) / "cabinet.toml"
    return _expanded(config)


def data_folder(data_dir: Path | None) -> Path:
    """The data folder: the one named by `--data-dir`, or the platform's usual one."""
    return platformdirs.user_data_path(_APP, appauthor=False) if data_dir is None else _expanded(data_dir)


def _expanded(path: Path) -> Path:
    # A shell leaves the tilde in --config=~/x alone. Path.expanduser would raise on an unknown user.
    return Path(os.path.expanduser(path))  # noqa: PTH111
