"""Boots the rig and runs one Python command in it.

The guest has no network, disk or display. It sees /usr, this Python and the project, read-only.
"""

import shlex
import shutil
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

from tests.kernel.build import MODULES, RigError

PROJECT = Path(__file__).resolve().parents[2]
TIMEOUT_S = 3600
_EXIT = "rig exit status "

# With -icount, the guest's clock counts instructions, at one a nanosecond, whatever the host is busy with.
_QEMU = (
    "qemu-system-x86_64 -accel tcg -cpu max -m 768 -nic none -nodefaults -display none -no-reboot "
    "-serial stdio -icount shift=0,sleep=off"
)

# Transparent huge pages are off. Otherwise the kernel copies some memory into them every 10 s, which stops
# the guest's only core for 2 ms a page. A bounce that is being played then gets a gap that no switch has.
_KERNEL_OPTIONS = "console=ttyS0 loglevel=1 panic=-1 mitigations=off transparent_hugepage=never"

_INIT = """\
#!/rig/busybox sh
/rig/busybox --install -s /rig
export PATH=/rig
mkdir -p /proc /sys /dev /tmp
for folder in bin lib lib64; do ln -s usr/$folder /$folder; done
mount -t proc proc /proc
mount -t sysfs sysfs /sys
mount -t devtmpfs dev /dev
chmod 1777 /tmp
for module in {modules}; do [ -e /rig/modules/$module.ko ] && insmod /rig/modules/$module.ko; done
mount -t configfs configfs /sys/kernel/config
share() {{ mkdir -p "$2" && mount -t 9p -o trans=virtio,ro,cache=loose,msize=512000 "$1" "$2"; }}
{shares}

# This makes rpi-lgpio and gpiozero believe that they are on a Pi 4.
export RPI_LGPIO_REVISION=c03114
echo "Revision : $RPI_LGPIO_REVISION" > /tmp/cpuinfo
mount --bind /tmp/cpuinfo /proc/cpuinfo

export HOME=/tmp LANG=C.UTF-8 PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 PYTHONPATH={path}
cd /tmp  # lgpio writes to its working folder
{command} < /dev/null 2>&1 | cat
"""


def run(kernel, libraries, arguments):
    """Run `python ARGUMENTS` in the guest, print its output, and return its exit status."""
    folders = _outermost([Path("/usr"), Path(sys.base_prefix), Path(sys.prefix), PROJECT, libraries])
    with tempfile.TemporaryDirectory() as work:
        initramfs = _make_initramfs(Path(work), kernel, _init_script(folders, libraries, arguments))
        command = [*_QEMU.split(), "-kernel", kernel / "vmlinuz", "-initrd", initramfs]
        command += ["-append", _KERNEL_OPTIONS]
        for number, folder in enumerate(folders):
            options = f"mount_tag=share{number},security_model=none,readonly=on,multidevs=remap"
            command += ["-virtfs", f"local,path={str(folder).replace(',', ',,')},{options}"]
        return _run_qemu(command)


def _outermost(folders):
    """The folders that are not inside any of the others."""
    return sorted({one for one in folders if not any(other in one.parents for other in folders)})


def _init_script(folders, libraries, arguments):
    python = shlex.join([sys.executable, "-u", *arguments])
    script = _INIT.format(
        modules=" ".join(MODULES),
        shares="\n".join(f"share share{n} {shlex.quote(str(folder))}" for n, folder in enumerate(folders)),
        path=shlex.quote(f"{PROJECT}:{libraries}"),
        command=f'({python}; echo "{_EXIT}$?")',
    )
    return f"{script}sleep 1\npoweroff -f\n"  # the pause lets the serial port empty


def _make_initramfs(work, kernel, init):
    root = work / "root"
    shutil.copytree(kernel, root / "rig", ignore=shutil.ignore_patterns("vmlinuz"))
    (root / "init").write_text(init)
    (root / "init").chmod(0o755)
    names = "\n".join(str(path.relative_to(root)) for path in sorted(root.rglob("*")))
    archive = work / "initramfs"
    with archive.open("wb") as out:
        cpio = ["cpio", "--create", "--format=newc", "--owner=0:0", "--quiet"]
        subprocess.run(cpio, cwd=root, input=names.encode(), stdout=out, check=True)
    return archive


def _run_qemu(command):
    """Run QEMU, print the guest's output, and return the exit status that the guest printed."""
    status = None
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, errors="replace"
    ) as qemu:
        timer = threading.Timer(TIMEOUT_S, qemu.kill)
        timer.start()
        try:
            for line in qemu.stdout:
                before, marker, after = line.partition(_EXIT)
                if status is None:
                    print(before, end="", flush=True)
                if marker:
                    status = int(after)
        finally:
            timer.cancel()
            qemu.kill()
    if status is None:
        raise RigError(f"The guest crashed, or was stopped after {TIMEOUT_S} s. Its last words are above.")
    return status
