"""From a fresh clone to the first page: the README's report command, with nothing installed,
compiled or learnt. It measures the last commit, on Linux.

python benchmarks/first_start.py
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from timing import HERE, print_table, processor


def timed(clone, *words):
    """Its seconds, and the most memory that one of its processes held."""
    own = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    own["GIRAMAZZO_CACHE"] = str(clone / "learnt")
    began = time.perf_counter()
    command = [sys.executable, "start.py", *words]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(command, cwd=clone, env=own, **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return f"{time.perf_counter() - began:.0f}", f"{usage.ru_maxrss * 1024 / 1e6:.0f}"


def main():
    with tempfile.TemporaryDirectory() as folder:
        clone = Path(folder, "giramazzo")
        subprocess.run(["git", "clone", "--quiet", HERE.parent, clone], check=True)
        rows = [
            ("installing", *timed(clone, "--help")),
            ("the first report", *timed(clone, "report")),
            ("a later one", *timed(clone, "report")),
        ]
    print(processor())
    print_table(("step", "seconds", "peak MB"), rows)


if __name__ == "__main__":
    main()
