"""Builds the kernel rig's parts in a cache folder: the kernel, and the peer libraries."""

import sys

from tests.rig import host, linux
from tests.rig.host import RigError as RigError

LIBRARIES = ("rpi-lgpio", "gpiozero")

# In loading order. One that the kernel has built in has no file, and is passed over.
MODULES = (
    "configfs", "virtio", "virtio_ring", "virtio_pci_legacy_dev", "virtio_pci_modern_dev", "virtio_pci",
    "netfs", "9pnet", "9pnet_virtio", "9p", "irq_sim", "gpio-sim", "i2c-dev",
)  # fmt: skip
_LOADED_BY_TESTS = ("i2c-stub",)


def check_host():
    host.require("kernel rig", {"qemu-system-x86_64": "qemu-system-x86", **linux.TOOLS})


def kernel(cache):
    """The folder with `vmlinuz`, `busybox` and `modules`."""
    modules = (*MODULES, *_LOADED_BY_TESTS)
    folder = cache / f"linux-{linux.SERIES}-{host.fingerprint(modules)}"
    return host.once(folder, lambda work, product: linux.build(work, product, modules))


def libraries(cache):
    """The folder with rpi-lgpio and gpiozero. They stay out of .venv, where they could not be imported."""
    return host.once(cache / f"libraries-{sys.implementation.cache_tag}", _install_libraries)


def _install_libraries(work, product):
    host.say(f"Fetching {' and '.join(LIBRARIES)}.")
    fix = "If lgpio has no wheel for this Python, run `sudo apt install swig python3-dev`."
    host.run(sys.executable, "-m", "pip", "install", "--target", product, *LIBRARIES, cwd=work, fix=fix)
