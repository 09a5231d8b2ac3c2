"""Packs this running copy of the game for the card, be it a clone or an installed package."""

import base64
import hashlib
import importlib.metadata
import io
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path

import cabinet
from cabinet.errors import CabinetError

_PACKAGES_FOLDER = Path(cabinet.__file__).parent.parent
_PACKAGES = ("cabinet", "firmware_sim")
_WHEEL = "Wheel-Version: 1.0\nGenerator: speed-cabinet card\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
_SETUP_MAIN = "from cabinet.system.self_install.main import main\n\nmain()\n"
# All that self_install imports. A test runs the result with nothing else installed.
_SETUP_MODULES = (
    "cabinet/__init__.py",
    "cabinet/errors.py",
    "cabinet/pi_model.py",
    "cabinet/storage/__init__.py",
    "cabinet/storage/data_files.py",
    "cabinet/storage/disk.py",
    "cabinet/system/__init__.py",
    "cabinet/system/config_txt.py",
    "cabinet/system/game_user.py",
    "cabinet/system/os_files.py",
    "cabinet/system/install/__init__.py",
    "cabinet/system/install/boot.py",
    "cabinet/system/install/receipt.py",
    "cabinet/system/install/steps.py",
    "cabinet/system/self_install/*.py",
)


def distribution() -> importlib.metadata.Distribution:
    try:
        return importlib.metadata.distribution("speed-cabinet")
    except importlib.metadata.PackageNotFoundError:
        raise CabinetError("This copy is not installed, so it cannot be put on a card. Use ./run.") from None


def game_wheel() -> tuple[str, bytes]:
    """The game's wheel and its file name. An installed package has no source to build one from."""
    installed = distribution()
    files = _read([f"{package}/**/*" for package in _PACKAGES])
    info = f"speed_cabinet-{installed.version}.dist-info"
    for file in installed.files or ():
        folder, name = file.parts[0], "/".join(file.parts[1:])
        if folder.endswith(".dist-info") and name.startswith(("METADATA", "entry_points.txt", "licenses/")):
            files[f"{info}/{name}"] = file.read_binary()
    files[f"{info}/WHEEL"] = _WHEEL.encode()
    rows = [f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in files.items()]
    files[f"{info}/RECORD"] = "".join([*rows, f"{info}/RECORD,,\n"]).encode()
    return f"speed_cabinet-{installed.version}-py3-none-any.whl", _zipped(files)


def setup_program() -> bytes:
    """setup.pyz: a zip file that the Pi's own Python can run."""
    return _zipped(_read(_SETUP_MODULES) | {"__main__.py": _SETUP_MAIN.encode()}, b"#!/usr/bin/python3\n")


def _read(patterns: Sequence[str]) -> dict[str, bytes]:
    files = {}
    for path in sorted(path for pattern in patterns for path in _PACKAGES_FOLDER.glob(pattern)):
        name = path.relative_to(_PACKAGES_FOLDER)
        if path.is_file() and not any(part == "__pycache__" or part.startswith(".") for part in name.parts):
            data = path.read_bytes()
            # git on Windows may have changed the line ends, which bash cannot read.
            files[name.as_posix()] = data.replace(b"\r\n", b"\n") if path.suffix == ".sh" else data
    return files


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")


def _zipped(files: Mapping[str, bytes], first_line: bytes = b"") -> bytes:
    output = io.BytesIO()
    output.write(first_line)
    with zipfile.ZipFile(output, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return output.getvalue()
