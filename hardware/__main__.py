import sys

from hardware.command import run

sys.exit(run(sys.argv[1:]))
