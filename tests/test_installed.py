import ast
import re
import runpy
import shutil
from pathlib import Path

import pytest

from cabinet import installed

PACKAGE = Path(installed.__file__).parent


@pytest.mark.parametrize(("is_clone", "command"), [(True, "./run"), (False, "speed-cabinet")])
def test_advice_names_the_command_that_this_copy_has(tmp_path, is_clone, command):
    (tmp_path / "cabinet").mkdir()
    if is_clone:
        (tmp_path / "run").touch()
    names = runpy.run_path(str(shutil.copy(installed.__file__, tmp_path / "cabinet")))
    assert f"`sudo {command} install`" in names["INSTALL"]


def test_no_message_takes_a_clone_for_granted():
    found = set()
    for path in PACKAGE.rglob("*.py"):
        source = path.read_text("utf-8")
        nodes = list(ast.walk(ast.parse(source))) if "./run" in source else []
        docstrings = [node.value for node in nodes if isinstance(node, ast.Expr)]
        for node in nodes:
            if isinstance(node, ast.Constant) and node not in docstrings:
                found.update((path.name, text) for text in re.findall(r"\./run \w+", str(node.value)))
    assert found == set()
