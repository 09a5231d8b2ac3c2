"""The systems that the rig can build, and the tools that each needs on the host."""

from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from tests.rig import host, linux
from tests.rig.apt import KEYRING

CACHE = user_cache_path("speed-cabinet") / "boot-rig"
GUEST_FILES = Path(__file__).with_name("guest")
PYTHONS = {"trixie": "3.13", "bookworm": "3.11"}
MACHINES = {"amd64": "x86_64", "arm64": "aarch64"}

_TOOLS = {
    **linux.TOOLS,
    KEYRING: "debian-archive-keyring",
    "apt-ftparchive": "apt-utils",
    "fakeroot": "fakeroot",
    "git": "git",
    "mcopy": "mtools",
    "mmdebstrap": "mmdebstrap",
    "qemu-img": "qemu-utils",
    "tesseract": "tesseract-ocr",
    "/sbin/depmod": "kmod",
    "/sbin/mke2fs": "e2fsprogs",
    "/sbin/sfdisk": "fdisk",
}
_TOOLS_BY_ARCH = {
    "amd64": {"qemu-system-x86_64": "qemu-system-x86"},
    "arm64": {
        "qemu-system-aarch64": "qemu-system-arm",
        "fdtput": "device-tree-compiler",
        f"{linux.CROSS_COMPILER}gcc": "gcc-aarch64-linux-gnu",
    },
}


@dataclass(frozen=True)
class Target:
    release: str = "trixie"
    arch: str = "amd64"
    cache: Path = CACHE

    def __str__(self):
        return f"{self.release}-{self.arch}"

    @property
    def folder(self):
        """Where all that is built for this system is kept."""
        return self.cache / str(self)

    @property
    def is_arm(self):
        return self.arch == "arm64"

    def check_host(self):
        host.require("boot rig", _TOOLS | _TOOLS_BY_ARCH[self.arch])
