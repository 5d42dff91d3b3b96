"""Runs Chainmark from a copy of its source, needing only Python. It installs into .venv the first time.

python run.py demo     or any other chainmark command
python run.py test     the tests; further arguments go to pytest
"""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = str(ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
OLDEST = (3, 11)
NO_SCANS = "pip could not install the libraries that read scans. Everything else works. To try again, delete .venv."


def can_import(module: str) -> bool:
    """Say whether the environment's Python starts and has a module. An upgrade or a moved folder can break either."""
    check = (
        f"import importlib.util, sys; sys.exit(sys.version_info < {OLDEST} or not importlib.util.find_spec({module!r}))"
    )
    try:
        return subprocess.call([PYTHON, "-c", check], cwd=ENVIRONMENT, stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def make_environment() -> None:
    if sys.version_info < OLDEST:
        sys.exit(f"Chainmark needs Python 3.11 or later, and this is {sys.version.split()[0]}. Get it from python.org.")
    if any(ENVIRONMENT.glob("*")) and not (ENVIRONMENT / "pyvenv.cfg").exists():
        sys.exit(f"{ENVIRONMENT} is not a Python environment, so it is left alone. Rename it, and try again.")
    # The command links the interpreter where venv.create would copy it, and on macOS a copy may be unable to start.
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(ENVIRONMENT)]):
        sys.exit(f"Python could not make {ENVIRONMENT}. Its reason is above.")


def stamp(extras: str) -> Path:
    return ENVIRONMENT / f"installed{extras}.toml"


def install(*choices: str) -> None:
    """Install Chainmark with the first of these extras that this computer can have."""
    wanted = (ROOT / "pyproject.toml").read_bytes()
    if any(path.exists() and path.read_bytes() == wanted for path in map(stamp, choices)) and can_import("chainmark"):
        return
    print("Installing into .venv. This takes a few minutes, and happens once.", file=sys.stderr, flush=True)
    if not can_import("site"):
        make_environment()
    if not can_import("pip") and subprocess.call([PYTHON, "-m", "ensurepip"], stdout=subprocess.DEVNULL):
        sys.exit(f"Python could not put pip into {ENVIRONMENT}. On Debian or Ubuntu, install python3-venv.")
    for extras in choices:
        if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "--editable", f".{extras}"], cwd=ROOT) == 0:
            stamp(extras).write_bytes(wanted)
            if extras != choices[0]:
                print(NO_SCANS, file=sys.stderr, flush=True)
            return
    sys.exit("pip could not install Chainmark and the libraries that it needs. Its reason is above.")


def main(arguments: "list[str]") -> int:
    if arguments[:1] == ["test"]:
        install("[test]")
        return subprocess.call([PYTHON, "-m", "pytest", "--numprocesses=auto", *arguments[1:]], cwd=ROOT)
    install("[paper]", "")  # Some computers and new Pythons have no build of the libraries that read handwriting.
    try:
        return subprocess.call([PYTHON, "-m", "chainmark", *arguments])
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
