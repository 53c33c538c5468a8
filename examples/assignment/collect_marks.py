"""python collect_marks.py results > marks.csv

Joins the results.json that `otter run` has left in each student's folder. A folder without one gets no marks.
"""

import json
import sys
from pathlib import Path

import pandas as pd

from plaviz.export.tables import to_csv


def marks_in(folder: Path) -> dict[str, object]:
    if not (results := folder / "results.json").exists():
        return {"student": folder.name, "remark": "not marked"}
    tests = json.loads(results.read_text(encoding="utf-8"))["tests"]
    marks = {test["name"]: test["score"] for test in tests if "score" in test}
    return {"student": folder.name, **marks, "total": sum(marks.values())}


if __name__ == "__main__":
    folders = sorted(each for each in Path(sys.argv[1]).iterdir() if each.is_dir())
    sys.stdout.buffer.write(to_csv(pd.DataFrame(map(marks_in, folders))))
