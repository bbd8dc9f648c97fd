"""What is installed, and what a bundler makes of it."""

import subprocess
import sys
from importlib.metadata import files
from modulefinder import ModuleFinder
from pathlib import Path

import curtsig
from support import ROOT


def test_the_package_is_an_installed_one():
    assert not curtsig.__file__.startswith(str(ROOT / "bindings/python"))


def test_the_licences_are_installed():
    texts = {file.name: file.read_text() for file in files("curtsig") if "LICENSE" in file.name}
    assert texts == {file.name: file.read_text() for file in ROOT.glob("LICENSE*")}


def test_import_statements_lead_to_all_that_is_needed_and_no_more(tmp_path):
    # PyInstaller and its like follow those statements, as `ModuleFinder` does.
    program = tmp_path / "program.py"
    program.write_text(
        "import sys, curtsig\n"
        "curtsig.jq255e.SigningKey.generate().sign_batch(iter([b'']))\n"
        "print(*(name for name, module in sys.modules.items() if hasattr(module, '__file__')))"
    )
    loaded = subprocess.check_output([sys.executable, program], text=True).split()
    finder = ModuleFinder([str(Path(curtsig.__file__).parents[1])])
    finder.run_script(str(program))
    found = {name for name, module in finder.modules.items() if module.__file__} - {"__main__"}
    assert found == {name for name in loaded if name.startswith("curtsig")}
