"""The rigs' own housekeeping, which needs no guest."""

import pytest

from tests.rig import apt, host, linux

PACKAGES = """\
linux-image-6.12-amd64 - a meta-package
linux-image-6.12.9+deb12-amd64-unsigned - older, though it sorts later
linux-image-6.12.57+deb12-amd64-unsigned - the one
linux-image-6.12.60+deb12-cloud-amd64-unsigned - another flavor
"""


def test_the_newest_plain_kernel_is_chosen():
    assert linux.newest_version(PACKAGES) == "6.12.57+deb12"


def test_stale_package_lists_get_their_fix():
    with pytest.raises(host.RigError, match="apt update"):
        linux.newest_version("")


def test_missing_tools_are_named_as_packages(monkeypatch):
    monkeypatch.setattr(host.platform, "machine", lambda: "x86_64")
    monkeypatch.setattr(host.shutil, "which", lambda program: program not in ("cpio", "qemu-system-x86_64"))
    with pytest.raises(host.RigError, match="sudo apt install qemu-system-x86 cpio"):
        host.require("rig", {"qemu-system-x86_64": "qemu-system-x86", "gcc": "gcc", "cpio": "cpio"})


def test_a_build_that_fails_leaves_nothing_in_the_cache(tmp_path):
    def fail(work, product):
        (product / "vmlinuz").touch()
        raise host.RigError

    with pytest.raises(host.RigError):
        host.once(tmp_path / "linux", fail)
    assert list(tmp_path.iterdir()) == []


def test_another_release_comes_from_the_hosts_own_mirror(monkeypatch):
    targets = "Debian-Security http://security.example/ old-security\nDebian http://mirror.example/ old\n"
    monkeypatch.setattr(apt, "run", lambda *_command: targets)
    assert [line.split()[2:] for line in apt.source_lines("new")] == [
        ["http://mirror.example/", "new", "main"]
    ]
    assert [line.split()[3] for line in apt.source_lines()] == ["old", "old-security"]
