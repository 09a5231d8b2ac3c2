"""Running the host's tools, and keeping what they build."""

import hashlib
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]


class RigError(Exception):
    """A rig cannot be built or run. The message has the fix."""


def require(rig, packages):
    """`packages` names the Debian package for each program or absolute path that the rig needs."""
    if platform.machine() != "x86_64" or not shutil.which("apt-get"):
        raise RigError(
            f"The {rig} needs Debian 12 or 13 on x86-64. A container or a virtual machine will do."
        )
    missing = dict.fromkeys(package for need, package in packages.items() if not _is_there(need))
    if missing:
        raise RigError(f"The {rig} needs more tools. Run `sudo apt install {' '.join(missing)}`.")


def _is_there(need):
    return Path(need).exists() if need.startswith("/") else shutil.which(need)


def run(*command, cwd=None, fix="", **options):
    """Run a tool to its end, and give what it printed."""
    done = subprocess.run(
        command, cwd=cwd, capture_output=True, text=True, errors="replace", check=False, **options
    )
    if done.returncode:
        last_words = "\n".join(done.stderr.splitlines()[-15:])
        raise RigError(f"`{' '.join(map(str, command))}` failed:\n{last_words}\n{fix}".rstrip())
    return done.stdout


def once(folder, build):
    """Have `build(work, product)` make a folder, unless it is there already.

    A build that is cut short leaves nothing that could pass for a whole one.
    """
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as work:
            product = Path(work) / "product"
            product.mkdir()
            build(Path(work), product)
            if not folder.exists():  # another run may have built it meanwhile
                product.rename(folder)
    return folder


def fingerprint(*ingredients):
    """A few characters for a cached folder's name, so that a change of recipe builds it again."""
    return hashlib.sha256(repr(ingredients).encode()).hexdigest()[:8]


def say(message):
    print(message, file=sys.stderr, flush=True)
