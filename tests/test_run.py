"""./run, in a made-up clone whose .venv holds a script that writes down how it was called."""

import os
import runpy
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for Python is a shell script")

PYPROJECT = '[project]\nname = "x"\nversion = "1"\ndependencies = ["a"]\n'
STAND_IN = """#!/bin/sh
venv=${0%/bin/python}
echo "$*" >> "$venv/calls"
case "$*" in
    *"${FAIL:-nothing}"*) exit 3 ;;
    "-m pip install"*) mkdir -p "$venv/lib/python3/site-packages/a-1.dist-info"; echo chatter ;;
    "-P "*) echo "pid=$$ uid=$(id -u) cwd=$(pwd -P) seed=$PYTHONHASHSEED" ;;
esac
"""
QUICK_VENV = """
import shutil, sys
if __name__ == "__main__":
    shutil.rmtree(sys.argv[-1])
    shutil.copytree(__file__.replace("venv.py", "whole"), sys.argv[-1])
"""


class Clone:
    def __init__(self, folder):
        self.folder = folder
        self.venv = folder / ".venv"
        (self.venv / "bin").mkdir(parents=True)
        (self.venv / "pyvenv.cfg").touch()
        (self.venv / "bin/python").write_text(STAND_IN)
        (self.venv / "bin/python").chmod(0o755)
        (folder / "pyproject.toml").write_text(PYPROJECT)
        shutil.copy(Path(__file__).parents[1] / "run", folder)

    def run(self, *words, python=sys.executable, **variables):
        """Gives the exit status. `calls` is then what .venv's Python was asked to do."""
        log = self.venv / "calls"
        log.unlink(missing_ok=True)
        inherited = {k: v for k, v in os.environ.items() if k not in ("SUDO_UID", "PYTHONHASHSEED")}
        with subprocess.Popen(
            [python, self.folder / "run", *words],
            cwd=self.folder.parent,
            env=inherited | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        ) as child:
            self.out, self.err = child.communicate()
        self.pid = child.pid
        self.calls = log.read_text().splitlines() if log.exists() else []
        return child.returncode

    @property
    def installed(self):
        return [call.split()[-1] for call in self.calls if call.startswith("-m pip install")]


@pytest.fixture
def clone(tmp_path):
    return Clone(tmp_path.resolve() / "my clone")


def test_a_working_venv_is_installed_into_and_then_started_with_nothing_else(clone):
    (clone.venv / "mine").touch()
    assert clone.run("demo", "--seed", "1") == 0
    assert clone.installed == ["."]
    assert (clone.venv / "mine").exists()
    assert clone.out.startswith(f"pid={clone.pid} ")  # exec, so signals reach it; and no chatter
    assert f"cwd={clone.folder.parent} " in clone.out
    assert clone.run("demo", FAIL="demo") == 3
    assert (clone.calls, clone.err) == (["-P -m cabinet.cli demo"], "")


def test_only_a_change_in_what_is_needed_installs_again(clone):
    clone.run()
    (clone.folder / "pyproject.toml").write_text(PYPROJECT + "[tool.ruff]\nline-length = 9\n")
    clone.run()
    assert clone.installed == []
    (clone.folder / "pyproject.toml").write_text(PYPROJECT.replace('"a"', '"a>=2"'))
    clone.run()
    assert clone.installed == ["."]
    shutil.rmtree(clone.venv / "lib")
    clone.run()
    assert clone.installed == ["."]


def test_an_install_that_failed_is_tried_again(clone):
    assert clone.run(FAIL="pip install") == 1
    assert "needs a network" in clone.err
    assert clone.run() == 0
    assert clone.installed == ["."]


def test_test_runs_each_check_and_then_pytest(clone):
    assert clone.run("test", "-k", "race") == 0
    assert clone.installed == [".[drawings,test]"]
    assert clone.calls[-5:-2] == ["-m ruff check", "-m ruff format --check", "-m mypy"]
    assert "importlinter" in clone.calls[-2]
    assert clone.calls[-1] == "-m pytest -n 2 --dist worksteal -k race"
    assert clone.run("test", FAIL="mypy") == 1
    assert "Failed: mypy." in clone.err
    clone.run("test", "--kernel", "-x")
    assert clone.calls == ["-m tests.kernel -x"]
    clone.run("test", "--boot", "--arch", "arm64")
    assert clone.calls == ["-m tests.boot --arch arm64"]


@pytest.mark.parametrize("words", ["soundtrack measure", "translations it"])
def test_the_tools_that_are_not_in_the_wheel_run_from_the_clone(clone, words):
    clone.run(*words.split())
    assert clone.calls[-1] == f"-P -m {words}"


def test_the_boards_command_installs_no_drawing_library(clone):
    clone.run("test")
    clone.run("hardware", "board")
    assert clone.calls == ["-P -m hardware board"]


def test_hardware_adds_its_extras_and_works_in_the_callers_folder(clone):
    clone.run("test")
    clone.run("hardware", "--out", "here")
    assert clone.installed == [".[drawings,solids,test]"]
    assert clone.calls[-1] == "-P -m hardware --out here"
    assert clone.out.endswith(f"cwd={clone.folder.parent} seed=0\n")


@pytest.mark.parametrize("lost", ["bin/python", "pyvenv.cfg"])
def test_a_half_made_venv_is_made_again(clone, tmp_path, lost):
    shutil.copytree(clone.venv, tmp_path / "whole")
    (tmp_path / "venv.py").write_text(QUICK_VENV)
    (tmp_path / "ensurepip.py").touch()
    clone.run()
    (clone.venv / lost).unlink()
    assert clone.run(PYTHONPATH=str(tmp_path)) == 0
    assert "Making .venv" in clone.err
    assert clone.installed == ["."]


def test_a_python_without_venv_is_told_what_to_install(clone, tmp_path):
    shutil.rmtree(clone.venv)
    (tmp_path / "ensurepip.py").write_text("raise ImportError")
    assert clone.run(PYTHONPATH=str(tmp_path)) == 1
    assert f"sudo apt install python3.{sys.version_info.minor}-venv" in clone.err


def test_under_sudo_only_install_is_root_and_nothing_is_left_to_root():
    python, nobody = "/usr/bin/python3", 65534  # a Python that any user can read
    if os.geteuid() or not Path(python).exists() or subprocess.call([python, "-c", "import tomllib"]):
        pytest.skip("needs root, and the system's Python 3.11")
    with tempfile.TemporaryDirectory() as folder:
        clone = Clone(Path(folder) / "clone")
        for path in (Path(folder), *Path(folder).rglob("*")):
            os.chown(path, nobody, nobody)
        assert clone.run("install", python=python, SUDO_UID=str(nobody)) == 0
        assert " uid=0 " in clone.out
        assert {path.stat().st_uid for path in clone.folder.rglob("*")} == {nobody}
        assert clone.run("doctor", python=python, SUDO_UID=str(nobody)) == 0
        assert f" uid={nobody} " in clone.out


def test_the_import_path_for_windows_reads_the_same_in_any_code_page(tmp_path):
    clone = Clone(tmp_path / "Zoë")
    pth = clone.venv / "Lib/site-packages/_speed_cabinet.pth"
    pth.parent.mkdir(parents=True)
    pth.write_text(str(clone.folder), "utf-8")

    runpy.run_path(str(clone.folder / "run"))["use_a_relative_import_path"]()

    assert (pth.parent / pth.read_text("cp1252").strip()).samefile(clone.folder)
