"""Reads damaged typed files under a cap on memory, and prints what became of each. test_fuzz.py runs it."""

import gzip
import resource
import warnings
from pathlib import Path
from random import Random

import psutil

from plaviz.data.reader import read
from plaviz.errors import InputError

TYPED = (".mat", ".npz", ".npy", ".rds", ".rda", ".RData", ".parquet", ".dta", ".json", ".xlsx")
PATHS = sorted((Path(__file__).parents[1] / "tables").iterdir())
FILES = [path.read_bytes() for path in PATHS if path.suffix in TYPED and not path.name.startswith("unpacks")]


def damaged(random):
    content = random.choice(FILES)
    content = bytearray(gzip.decompress(content) if content.startswith(b"\x1f\x8b") else content)
    for _ in range(random.choice([1, 1, 3])):
        place = random.randrange(min(len(content), random.choice([200, 400, 10**6])))
        content[-place if random.random() < 0.2 else place] = random.choice([0, 1, 127, 255, random.randrange(256)])
    return bytes(content[: random.randrange(len(content))] if random.random() < 0.1 else content)


def outcome(content):
    try:
        return "table" if read(content).table.size else "empty"
    except InputError:
        return "message"


if __name__ == "__main__":
    for each in FILES:  # so that the libraries are loaded before the cap is set
        outcome(each)
    cap = psutil.Process().memory_info().vms + 2**30
    resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
    warnings.simplefilter("ignore")
    random = Random(0)
    print(*(outcome(damaged(random)) for _ in range(500)))
