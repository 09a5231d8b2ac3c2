"""Builds the rig's parts in a cache folder: Debian's kernel, its gpio-sim driver, and the peer libraries.

Packages are unpacked, never installed, so this needs no root and leaves the host's kernel alone.
"""

import lzma
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

SERIES = "6.12"
LIBRARIES = ("rpi-lgpio", "gpiozero")

# In loading order. One that the kernel has built in has no file, and is passed over.
MODULES = (
    "configfs", "virtio", "virtio_ring", "virtio_pci_legacy_dev", "virtio_pci_modern_dev", "virtio_pci",
    "netfs", "9pnet", "9pnet_virtio", "9p", "irq_sim", "gpio-sim",
)  # fmt: skip

_PACKAGE_FOR = {
    "qemu-system-x86_64": "qemu-system-x86",
    "cpio": "cpio",
    "gcc": "gcc",
    "make": "make",
    "xz": "xz-utils",
}


class RigError(Exception):
    """The rig cannot be built or run. The message has the fix."""


def check_host():
    if platform.machine() != "x86_64" or not shutil.which("apt-get"):
        raise RigError(
            "The kernel rig needs Debian 12 or 13 on x86-64. A container or a virtual machine will do."
        )
    missing = [package for program, package in _PACKAGE_FOR.items() if not shutil.which(program)]
    if not Path("/usr/include/libelf.h").exists():
        missing.append("libelf-dev")
    if missing:
        raise RigError(f"The kernel rig needs more tools. Run `sudo apt install {' '.join(missing)}`.")


def kernel(cache):
    """The folder with `vmlinuz`, `busybox` and `modules`."""
    return _once(cache / f"linux-{SERIES}", _build_kernel)


def libraries(cache):
    """The folder with rpi-lgpio and gpiozero. They stay out of .venv, where they could not be imported."""
    return _once(cache / f"libraries-{sys.implementation.cache_tag}", _install_libraries)


def newest_version(package_list):
    found = re.findall(rf"^linux-image-({re.escape(SERIES)}\.[\w.+]+)-amd64-unsigned\b", package_list, re.M)
    if not found:
        raise RigError(f"apt knows of no Linux {SERIES}. Run `sudo apt update`, on Debian 12 or 13.")
    return max(found, key=lambda version: [int(number) for number in re.findall(r"\d+", version)])


def _once(folder, build):
    """A build that is cut short leaves nothing that could pass for a whole one."""
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as work:
            product = Path(work) / "product"
            product.mkdir()
            build(Path(work), product)
            product.rename(folder)
    return folder


def _install_libraries(work, product):
    print(f"Fetching {' and '.join(LIBRARIES)}.", file=sys.stderr)
    fix = "If lgpio has no wheel for this Python, run `sudo apt install swig python3-dev`."
    _run(sys.executable, "-m", "pip", "install", "--target", product, *LIBRARIES, cwd=work, fix=fix)


def _build_kernel(work, product):
    version = newest_version(_run("apt-cache", "search", "--names-only", f"^linux-image-{SERIES}", cwd=work))
    print(f"Building the rig around Linux {version}: about 280 MB to fetch, once.", file=sys.stderr)
    packages = (
        f"linux-source-{SERIES}",
        f"linux-image-{version}-amd64-unsigned",
        f"linux-headers-{version}-amd64",
        f"linux-headers-{version}-common",
        f"linux-kbuild-{version}",
        "busybox-static",
    )
    _run("apt-get", "download", *packages, cwd=work, fix="Run `sudo apt update`.")
    root = work / "root"
    for package in work.glob("*.deb"):
        _run("dpkg", "-x", package, root, cwd=work)
    _build_gpio_sim(root, version)

    shutil.copy(next(root.glob("**/vmlinuz*")), product / "vmlinuz")
    shutil.copy(next(root.glob("**/bin/busybox")), product / "busybox")
    (product / "modules").mkdir()
    for path in root.glob("**/*.ko*"):
        name = path.name.partition(".")[0]
        if name in MODULES:
            code = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
            (product / "modules" / f"{name}.ko").write_bytes(code)


def _build_gpio_sim(root, version):
    """Debian leaves out gpio-sim, and the interrupt simulator under it, so both are built out of tree."""
    folder = root / "gpio-sim"
    folder.mkdir()
    source = root / f"usr/src/linux-source-{SERIES}.tar.xz"
    wanted = ("*/drivers/gpio/gpio-sim.c", "*/drivers/gpio/*.h", "*/kernel/irq/irq_sim.c")
    _run("tar", "xf", source, "--strip-components=3", "--wildcards", *wanted, cwd=folder)

    # irq_sim was written to be built in: it has no license tag, and calls what modules may not.
    irq_sim = folder / "irq_sim.c"
    text = irq_sim.read_text().replace("handle_simple_irq(irq_to_desc(irqnum))", "generic_handle_irq(irqnum)")
    irq_sim.write_text(f'#include <linux/module.h>\n{text}\nMODULE_LICENSE("GPL");\n')
    (folder / "Kbuild").write_text("obj-m := irq_sim.o gpio-sim.o\n")

    headers = root / f"usr/src/linux-headers-{version}-amd64"
    makefile = headers / "Makefile"
    makefile.write_text(makefile.read_text().replace("/usr/src/", f"{root}/usr/src/"))
    _run("make", "-C", headers, f"M={folder}", "CONFIG_DEBUG_INFO_BTF_MODULES=", "modules", cwd=folder)


def _run(*command, cwd, fix=""):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        last_words = "\n".join(done.stderr.splitlines()[-15:])
        raise RigError(f"`{' '.join(map(str, command))}` failed:\n{last_words}\n{fix}".rstrip())
    return done.stdout
