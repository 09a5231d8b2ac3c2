"""Fetches Debian's packages for any release and architecture, from the mirror that the host uses."""

import os
from pathlib import Path

from tests.rig.host import RigError, run

KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"


def host_sources():
    """The label, address and suite of each of Debian's own archives in the host's apt configuration."""
    listing = run("apt-get", "indextargets", "--format", "$(LABEL) $(REPO_URI) $(RELEASE)", "Origin: Debian")
    sources = sorted({tuple(line.split()) for line in listing.splitlines()})
    if not any(label == "Debian" for label, _, _ in sources):
        raise RigError("apt knows of no Debian mirror. Run `sudo apt update`, on Debian 12 or 13.")
    return sources


def source_lines(release=None):
    """Lines of sources.list: for a release by name, or else for the host's own, with its updates."""
    sources = host_sources()
    if release:
        sources = [next((label, address, release) for label, address, _ in sources if label == "Debian")]
    return [f"deb [signed-by={KEYRING}] {address} {suite} main" for _, address, suite in sources]


class Apt:
    """An apt that keeps its lists in `folder`, and takes nothing to be installed."""

    def __init__(self, folder, arch, release=None):
        for name in ("lists/partial", "empty"):
            (folder / name).mkdir(parents=True)
        (folder / "status").touch()
        (folder / "sources.list").write_text("\n".join(source_lines(release)) + "\n")
        settings = {
            "APT::Architecture": arch,
            "APT::Architectures": arch,
            "APT::Install-Recommends": "false",
            "Dir::Cache": folder,
            "Dir::Etc::SourceList": folder / "sources.list",
            "Dir::Etc::SourceParts": folder / "empty",
            "Dir::State": folder,
            "Dir::State::status": folder / "status",
        }
        self._folder = folder
        self._options = [f"-o{key}={value}" for key, value in settings.items()]
        self._apt("apt-get", "update", "--error-on=any")

    def search(self, pattern):
        return self._apt("apt-cache", "search", "--names-only", pattern)

    def download(self, packages, into):
        self._apt("apt-get", "download", *packages, cwd=into)

    def download_with_dependencies(self, packages, into):
        # Asking only for the addresses runs none of the host's hooks for dpkg.
        listing = self._apt("apt-get", "install", "--print-uris", "--quiet=2", *packages)
        self.download([line.split()[1].partition("_")[0] for line in listing.splitlines()], into)

    def _apt(self, program, *arguments, cwd=None):
        environment = os.environ | {"LC_ALL": "C"}
        return run(program, *self._options, *arguments, cwd=cwd, env=environment, fix="Check the network.")


def unpack(debs, root):
    for deb in Path(debs).glob("*.deb"):
        run("dpkg", "-x", deb, root)
