"""The visitors' targets are set beside commit 667a25a, so that is taken from git and measured in the same run."""

import json
import os
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.browser.driving import ROOT

COMMIT = "667a25a"


@contextmanager
def earlier_tree() -> Iterator[Path]:
    archive = subprocess.check_output(["git", "archive", COMMIT], cwd=ROOT)
    with TemporaryDirectory() as folder, tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
        yield Path(folder)


def alone(tree: Path, measure: str, name: str) -> float:
    """The median of what alone.py measures in that tree."""
    command = [sys.executable, "-P", str(ROOT / "benchmarks" / "alone.py"), measure, name]
    environment = os.environ | {"PYTHONPATH": str(tree)}
    return median(json.loads(subprocess.check_output(command, cwd=tree, env=environment)))
