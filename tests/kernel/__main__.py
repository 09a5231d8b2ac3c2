"""Runs the GPIO backends against a real Linux kernel, in QEMU. Other arguments go to pytest."""

import argparse
import compileall
import signal
import sys
from pathlib import Path

from platformdirs import user_cache_path

from tests.kernel import build, guest


def main():
    parser = argparse.ArgumentParser(prog="./run test --kernel", description=__doc__, allow_abbrev=False)
    parser.add_argument("--peers", action="store_true", help="measure the delay beside other libraries'")
    parser.add_argument("--races", action="store_true", help="measure the ordering while a screen is drawn")
    parser.add_argument(
        "--cache",
        type=Path,
        default=user_cache_path("speed-cabinet") / "kernel-rig",
        help="where the rig is built (default: %(default)s)",
    )
    options, rest = parser.parse_known_args()
    jobs = [
        ["-m", f"tests.kernel.measure_{name}", *rest] for name in ("peers", "races") if vars(options)[name]
    ]
    here = str(Path(__file__).resolve().parent)
    pytest = [
        "-m",
        "pytest",
        here,
        "--confcutdir",
        here,
        "-m",
        "kernel",
        "-p",
        "no:cacheprovider",
        "-v",
        *rest,
    ]

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that QEMU is stopped too
    try:
        build.check_host()
        cache = options.cache.resolve()
        kernel, libraries = build.kernel(cache), build.libraries(cache)
        for package in ("cabinet", "firmware_sim", "tests"):  # the guest is slow, and cannot save .pyc files
            compileall.compile_dir(guest.PROJECT / package, quiet=2)
        return max(guest.run(kernel, libraries, job) for job in jobs or [pytest])
    except (build.RigError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
