from cabinet.cli.main import run_and_exit
from hardware.command import run

run_and_exit(run)
