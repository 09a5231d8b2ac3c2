"""Folders that stand in for the network: Debian's mirror, PyPI, and the project's own repository."""

import os
import shutil
import sys
import tomllib
from functools import cache, partial

from tests.boot.target import MACHINES, PYTHONS
from tests.rig.apt import Apt
from tests.rig.host import PROJECT, fingerprint, once, run, say

# All that the manual and the installer ask apt for. Anything else is "Unable to locate package".
_PACKAGES = (
    "git", "python3-venv", "libdrm2", "libgbm1", "libegl1", "libgles2", "libgl1", "libgl1-mesa-dri",
    "polkitd", "alsa-utils",
)  # fmt: skip
_GLIBC_MINOR = 36  # Bookworm's


@cache
def mirror(target):
    """A folder with `debs` for apt and `wheels` for pip."""
    pyproject = tomllib.loads((PROJECT / "pyproject.toml").read_text())
    wheels = [*pyproject["project"]["dependencies"], *pyproject["build-system"]["requires"], "editables"]

    def fetch(_work, product):
        say(f"Fetching the packages and wheels for {target}, once.")
        debs = once(target.folder / f"debs-{fingerprint(_PACKAGES)}", partial(_fetch_debs, target))
        shutil.copytree(debs, product / "debs", copy_function=os.link)
        _fetch_wheels(target, wheels, product / "wheels")

    return once(target.folder / f"mirror-{fingerprint(_PACKAGES, wheels)}", fetch)


def commit_of(revision, repository=PROJECT):
    fix = "The rig installs from git, so it needs a clone with its history."
    return run("git", "rev-parse", "--verify", f"{revision}^{{commit}}", cwd=repository, fix=fix).strip()


def origin(folder, commit):
    """A folder with `speed-cabinet.bundle`, which git can clone and pull. Its `main` is at this commit."""

    def bundle(work, product):
        run("git", "init", "--bare", "--initial-branch=main", work / "origin")
        run("git", "fetch", PROJECT, f"{commit}:refs/heads/main", cwd=work / "origin")
        run("git", "bundle", "create", product / "speed-cabinet.bundle", "HEAD", "main", cwd=work / "origin")

    return once(folder / "origins" / commit[:12], bundle)


def _fetch_debs(target, work, folder):
    Apt(work / "apt", target.arch, target.release).download_with_dependencies(_PACKAGES, folder)
    for deb in folder.glob("*%*"):  # apt would take an epoch's %3a for an escape
        deb.rename(folder / deb.name.replace("%3a", "-"))
    (folder / "Packages").write_text(run("apt-ftparchive", "packages", ".", cwd=folder))


def _fetch_wheels(target, requirements, folder):
    tags = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, _GLIBC_MINOR + 1))]
    options = ["--only-binary=:all:", f"--python-version={PYTHONS[target.release]}", f"--dest={folder}"]
    options += [f"--platform={tag}_{MACHINES[target.arch]}" for tag in tags]
    run(sys.executable, "-m", "pip", "download", *options, *requirements, fix="Check the network.")
