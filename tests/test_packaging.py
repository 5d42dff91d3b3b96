import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from support import ROOT

FOLDERS = {"app": "", "generator": "generator/", "grader": "grader/", "templates": "templates/", "banks": "banks/"}
SMOKE_TEST = """
import chainmark, chainmark.web, pathlib
assert "unpacked" in chainmark.__file__ and "unpacked" in chainmark.load_bank.__code__.co_filename
chainmark.demo("demo")
client = chainmark.web.create_app(pathlib.Path()).test_client()
assert {client.get(path).status_code for path in ("/set", "/scripts/forms.js", "/assignments/demo")} == {200}
"""


def test_the_wheel_holds_every_file_and_runs_elsewhere():
    for name in FOLDERS:
        shutil.copytree(ROOT / name, f"source/{name}", ignore=shutil.ignore_patterns("__pycache__", ".*"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, "source")
    expected = {
        f"chainmark/{prefix}{path.relative_to(f'source/{name}').as_posix()}"
        for name, prefix in FOLDERS.items()
        for path in Path("source", name).rglob("*")
        if path.is_file()
    }
    build = "import setuptools.build_meta as backend; backend.build_wheel('..')"
    subprocess.run([sys.executable, "-c", build], cwd="source", check=True, capture_output=True)
    with zipfile.ZipFile(next(Path().glob("*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == expected
        wheel.extractall("unpacked")
    subprocess.run(
        [sys.executable, "-c", SMOKE_TEST], env=os.environ | {"PYTHONPATH": os.path.abspath("unpacked")}, check=True
    )
