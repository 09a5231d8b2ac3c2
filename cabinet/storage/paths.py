"""Where the settings file and the data folder are. Asking creates nothing."""

import os
from pathlib import Path

import platformdirs

_APP = "speed-cabinet"
REPLAY_SUFFIX = ".replay"


def config_path(config: Path | None) -> Path:
    if config is None:
        return platformdirs.user_config_path(_APP, appauthor=False) / "cabinet.toml"
    return _expanded(config)


def data_folder(data_dir: Path | None) -> Path:
    return platformdirs.user_data_path(_APP, appauthor=False) if data_dir is None else _expanded(data_dir)


def _expanded(path: Path) -> Path:
    # A shell leaves the tilde in --config=~/x alone. Path.expanduser would raise on an unknown user.
    return Path(os.path.expanduser(path))  # noqa: PTH111
