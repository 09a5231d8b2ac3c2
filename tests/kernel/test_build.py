"""The rig's own housekeeping, which needs no guest."""

import pytest

from tests.kernel import build

PACKAGES = """\
linux-image-6.12-amd64 - a meta-package
linux-image-6.12.9+deb12-amd64-unsigned - older, though it sorts later
linux-image-6.12.57+deb12-amd64-unsigned - the one
linux-image-6.12.60+deb12-cloud-amd64-unsigned - another flavor
"""


def test_the_newest_plain_kernel_is_chosen():
    assert build.newest_version(PACKAGES) == "6.12.57+deb12"


def test_stale_package_lists_get_their_fix():
    with pytest.raises(build.RigError, match="apt update"):
        build.newest_version("")


def test_missing_tools_are_named_as_packages(monkeypatch):
    monkeypatch.setattr(build.platform, "machine", lambda: "x86_64")
    monkeypatch.setattr(build.shutil, "which", lambda program: program not in ("cpio", "qemu-system-x86_64"))
    with pytest.raises(build.RigError, match="sudo apt install qemu-system-x86 cpio"):
        build.check_host()


def test_a_build_that_fails_leaves_nothing_in_the_cache(monkeypatch, tmp_path):
    def fail(work, product):
        (product / "vmlinuz").touch()
        raise build.RigError

    monkeypatch.setattr(build, "_build_kernel", fail)
    with pytest.raises(build.RigError):
        build.kernel(tmp_path)
    assert list(tmp_path.iterdir()) == []
