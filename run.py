"""Run the tracker, or its tests, from a checkout. It sets up .venv/ first, whenever that is missing or out of date.

python3 run.py [ARGUMENTS]       the same as `tracker [ARGUMENTS]`
python3 run.py test [ARGUMENTS]  the tests
"""

import compileall
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extra):
    stamp, wanted = VENV / f"installed-{extra or 'base'}", f"{ROOT}\n".encode() + (ROOT / "pyproject.toml").read_bytes()
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Setting up .venv, which takes a minute the first time.", file=sys.stderr)
    if not PYTHON.exists() or not any(VENV.glob("installed-*")):
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    project = f"{ROOT}[{extra}]" if extra else str(ROOT)
    if subprocess.call(
        [PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", project], stdout=sys.stderr
    ):
        sys.exit("The set-up failed: see the message from pip above.")
    compileall.compile_dir(ROOT / "tracker", quiet=1)
    stamp.write_bytes(wanted)


def main(arguments):
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("The tracker needs Python 3.11 or later.")
    testing = arguments[:1] == ["test"]
    install("test" if testing else "")
    if testing:
        sys.exit(subprocess.call([PYTHON, "-m", "pytest", "-n", "auto", *arguments[1:]], cwd=ROOT))
    command = [str(PYTHON), "-m", "tracker", *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    main(sys.argv[1:])
