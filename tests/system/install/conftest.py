import subprocess

import pytest

from cabinet.cli.main import run
from tests.system.scratch import make_pi


@pytest.fixture
def pi(tmp_path, monkeypatch):
    monkeypatch.delenv("SUDO_USER", raising=False)
    return make_pi(tmp_path / "pi")


@pytest.fixture
def install(pi, capsys, monkeypatch):
    def call(*words, expect=0):
        with monkeypatch.context() as patch:
            patch.setattr(subprocess, "run", lambda *a, **_: pytest.fail(f"ran {a} for a scratch root"))
            status = run(["install", "--root", str(pi), *map(str, words)])
        output = "".join(capsys.readouterr())
        assert status == expect, output
        return output

    return call
