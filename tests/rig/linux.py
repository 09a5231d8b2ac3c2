"""Debian's kernel, with the gpio-sim driver that Debian leaves out."""

import lzma
import re
import shutil

from tests.rig.apt import Apt, unpack
from tests.rig.host import RigError, run, say

SERIES = "6.12"
TOOLS = {
    "cpio": "cpio",
    "gcc": "gcc",
    "make": "make",
    "xz": "xz-utils",
    "/usr/include/libelf.h": "libelf-dev",
}
CROSS_COMPILER = "aarch64-linux-gnu-"


def newest_version(package_list, arch="amd64"):
    pattern = rf"^linux-image-({re.escape(SERIES)}\.[\w.+]+)-{arch}-unsigned\b"
    found = re.findall(pattern, package_list, re.M)
    if not found:
        raise RigError(f"apt knows of no Linux {SERIES}. Run `sudo apt update`, on Debian 12 or 13.")
    return max(found, key=lambda version: [int(number) for number in re.findall(r"\d+", version)])


def build(work, product, modules, arch="amd64", own_drivers=()):
    """Put `vmlinuz`, `busybox`, the kernel's `release` and a folder of `modules` into `product`.

    The folder holds the named modules and all that they depend on. One that the kernel has built in has no
    file. `own_drivers` are C files, each of which is built as a module.
    """
    apt = Apt(work / "apt", arch)
    version = newest_version(apt.search(f"^linux-image-{SERIES}"), arch)
    release = f"{version}-{arch}"
    say(f"Building the rig around Linux {release}: about 280 MB to fetch, once.")
    headers = (f"linux-headers-{release}", f"linux-headers-{version}-common")
    apt.download(
        (f"linux-source-{SERIES}", f"linux-image-{release}-unsigned", *headers, "busybox-static"), work
    )
    host_apt = apt if arch == "amd64" else Apt(work / "host-apt", "amd64")
    host_apt.download([f"linux-kbuild-{version}"], work)  # the build's tools run on the host
    root = work / "root"
    unpack(work, root)
    _build_drivers(root, release, own_drivers)

    shutil.copy(next(root.glob("**/vmlinuz*")), product / "vmlinuz")
    shutil.copy(next(root.glob("**/bin/busybox")), product / "busybox")
    (product / "release").write_text(release)
    _collect_modules(root, modules, product / "modules")


def _build_drivers(root, release, own_drivers):
    """gpio-sim, and the interrupt simulator under it, are built out of tree."""
    folder = root / "drivers"
    folder.mkdir()
    source = root / f"usr/src/linux-source-{SERIES}.tar.xz"
    wanted = ("*/drivers/gpio/gpio-sim.c", "*/drivers/gpio/*.h", "*/kernel/irq/irq_sim.c")
    run("tar", "xf", source, "--strip-components=3", "--wildcards", *wanted, cwd=folder)

    # irq_sim was written to be built in: it has no license tag, and calls what modules may not.
    irq_sim = folder / "irq_sim.c"
    text = irq_sim.read_text().replace("handle_simple_irq(irq_to_desc(irqnum))", "generic_handle_irq(irqnum)")
    irq_sim.write_text(f'#include <linux/module.h>\n{text}\nMODULE_LICENSE("GPL");\n')
    for driver in own_drivers:
        shutil.copy(driver, folder)
    (folder / "Kbuild").write_text("".join(f"obj-m += {c.stem}.o\n" for c in sorted(folder.glob("*.c"))))

    headers = root / f"usr/src/linux-headers-{release}"
    makefile = headers / "Makefile"
    makefile.write_text(makefile.read_text().replace("/usr/src/", f"{root}/usr/src/"))
    cross = ["ARCH=arm64", f"CROSS_COMPILE={CROSS_COMPILER}"] if release.endswith("arm64") else []
    run("make", "-C", headers, f"M={folder}", "CONFIG_DEBUG_INFO_BTF_MODULES=", *cross, "modules", cwd=folder)


def _collect_modules(root, names, folder):
    folder.mkdir()
    modules = (*root.glob("**/[!.]*.ko"), *root.glob("**/*.ko.xz"))
    files = {path.name.partition(".")[0].replace("-", "_"): path for path in modules}
    wanted = list(names)
    while wanted:
        if path := files.pop(wanted.pop().replace("-", "_"), None):
            code = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
            (folder / path.name.removesuffix(".xz")).write_bytes(code)
            wanted += re.search(rb"\0depends=([\w,-]*)\0", code)[1].decode().split(",")


def pack_initramfs(root, archive):
    names = "\n".join(str(path.relative_to(root)) for path in sorted(root.rglob("*")))
    run("cpio", "--create", "--format=newc", "--owner=0:0", "-O", archive, cwd=root, input=names)
    return archive
