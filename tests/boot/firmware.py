"""Does the job of the Pi's firmware: gives the machine its kernel, device tree and command line."""

import shutil

from tests.boot import card
from tests.boot.target import GUEST_FILES
from tests.rig import linux
from tests.rig.host import fingerprint, once, run

MODEL = "Raspberry Pi 4 Model B Rev 1.4"

_MODULES = (
    "virtio_pci", "virtio_blk", "virtio_console", "9p", "9pnet_virtio", "autofs4", "overlay",
    "ext4", "crc32c_generic", "vfat", "nls_ascii", "nls_cp437", "nls_utf8",
    "configfs", "gpio-sim", "device_tree",
    "virtio-gpu", "virtio_input", "evdev", "snd-hda-intel", "snd-hda-codec-generic",
    "xhci-pci", "snd-usb-audio", "usb-storage", "sd_mod", "exfat", "ntfs3",
    "button", "gpio_keys", "power_button",
)  # fmt: skip

# None of these changes what a program sees. Each saves the emulator some work.
_HASTE = (
    "mitigations=off nokaslr norandmaps cryptomgr.notests nowatchdog audit=0 lsm=capability loglevel=3 "
    "init_on_alloc=0 hardened_usercopy=off transparent_hugepage=never rcupdate.rcu_expedited=1"
)
# A PC's kernel panics if its timer seems slow at the start, as it can on a busy host. Any panic is written to
# a second serial port. The kernel also rewrites its own code as it starts, and QEMU 7.2 may then run the old
# code on another core, which is a panic too. So it starts on one core, and guest/init turns the others on.
_ON_A_PC = "no_timer_check earlyprintk=serial,ttyS1,keep maxcpus=1"
_ON_ARM = "8250.nr_uarts=0"  # or there would be a ttyS0 with no UART behind it, which could become serial0


def boot_options(target, disk, work, machine, extra_words=""):
    """QEMU's options to boot this disk. `machine` is the rest of QEMU's command."""
    kernel = _kernel(target)
    uart = "ttyAMA0" if target.is_arm else "ttyS0"
    words = card.read_boot_file(disk, "cmdline.txt", work).splitlines()[0]
    options = ["-kernel", kernel / "vmlinuz", "-initrd", _initramfs(kernel, work)]
    words = f"{_ON_ARM if target.is_arm else _ON_A_PC} {words}"
    options += [
        "-append",
        f"{_HASTE} panic=-1 {words} {extra_words}".replace("console=serial0", f"console={uart}"),
    ]
    if target.is_arm:
        tree = work / "device-tree.dtb"
        run(*machine, "-machine", f"dumpdtb={tree}")
        run("fdtput", "--type", "s", tree, "/", "model", MODEL)
        options += ["-dtb", tree]
    return options


def _kernel(target):
    drivers = [GUEST_FILES / "device_tree.c", GUEST_FILES / "power_button.c"]
    recipe = fingerprint(linux.SERIES, _MODULES, *(driver.read_text() for driver in drivers))
    folder = target.cache / f"linux-{target.arch}-{recipe}"
    return once(folder, lambda work, product: linux.build(work, product, _MODULES, target.arch, drivers))


def _initramfs(kernel, work):
    archive, root = work / "initramfs.cpio", work / "initramfs"
    if not archive.exists():
        release = (kernel / "release").read_text()
        shutil.copytree(kernel / "modules", root / "lib/modules" / release)
        run("/sbin/depmod", "--basedir", root, release)
        shutil.copytree(GUEST_FILES, root / "rig", ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(kernel / "busybox", root)
        shutil.copy(GUEST_FILES / "init", root)
        (root / "rig/device-tree").mkdir()
        (root / "rig/device-tree/model").write_text(f"{MODEL}\0")
        linux.pack_initramfs(root, archive)
    return archive
