"""run.py, in a copy of its own, with a stand-in for pip so that nothing is downloaded."""

import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT, write


@pytest.fixture
def launcher(monkeypatch):
    shutil.copy(ROOT / "run.py", "run.py")
    write("pyproject.toml", "")
    script = runpy.run_path("run.py")
    script["installs"], script["pip fails"] = [], False
    call = subprocess.call

    def without_downloads(command, **options):
        if "venv" in command:
            status = call([*command, "--without-pip"], **options)
            write(site_packages() / "pip.py", "")
            return status
        if "ensurepip" in command:
            write(site_packages() / "pip.py", "")
            return 0
        if "pip" not in command:
            return call(command, **options)
        script["installs"].append(command)
        if script["pip fails"] in (True, command[-1]):
            return 1
        write(site_packages() / "chainmark.py", "import sys; sys.exit(7)")
        return 0

    monkeypatch.setattr(subprocess, "call", without_downloads)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    return script


def site_packages():
    return next(Path(".venv").rglob("site-packages"))


def test_it_installs_once_and_links_the_interpreter(launcher):
    assert [launcher["main"](["demo"]) for _ in range(2)] == [7, 7]
    assert [command[-1] for command in launcher["installs"]] == [".[paper]"]
    assert Path(launcher["PYTHON"]).is_symlink() or os.name == "nt"


@pytest.mark.parametrize("damage", ["no interpreter", "an interpreter that cannot start", "no chainmark"])
def test_a_broken_environment_is_mended(launcher, damage):
    launcher["main"](["demo"])
    if damage == "no chainmark":
        (site_packages() / "chainmark.py").unlink()
    else:
        Path(launcher["PYTHON"]).unlink()
    if damage == "an interpreter that cannot start":
        write(launcher["PYTHON"], "")
    assert launcher["main"](["demo"]) == 7


def test_an_environment_that_only_lacks_pip_keeps_its_packages(launcher):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", ".venv"], check=True)
    own = write(site_packages() / "own.py", "")
    assert launcher["main"](["demo"]) == 7 and own.exists()


def test_a_failed_install_blames_pip_and_is_tried_again(launcher):
    launcher["pip fails"] = True
    with pytest.raises(SystemExit, match="pip could not install"):
        launcher["main"](["demo"])
    launcher["pip fails"] = False
    assert launcher["main"](["demo"]) == 7


def test_a_computer_that_cannot_read_scans_gets_the_rest_and_is_told_once(launcher, capsys):
    launcher["pip fails"] = ".[paper]"
    assert [launcher["main"](["demo"]) for _ in range(2)] == [7, 7]
    assert [command[-1] for command in launcher["installs"]] == [".[paper]", "."]
    assert capsys.readouterr().err.count("Everything else works") == 1


def test_an_old_python_is_named(launcher, monkeypatch):
    with monkeypatch.context() as old, pytest.raises(SystemExit, match=r"needs Python 3\.11"):
        old.setattr(sys, "version_info", (3, 10, 9))
        launcher["main"](["demo"])


def test_a_folder_that_is_not_an_environment_is_left_alone(launcher):
    write(".venv/notes.txt", "mine")
    with pytest.raises(SystemExit, match="not a Python environment"):
        launcher["main"](["demo"])
    assert os.listdir(".venv") == ["notes.txt"]
