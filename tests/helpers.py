"""Short ways to set up runs."""

import io
import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd

import plaviz
from plaviz.api.result import run_of
from plaviz.api.source import user_table
from plaviz.data.reader import TEXT
from plaviz.experiment.run import Runner
from plaviz.presets import PRESETS

PLAIN = {"dataset": "file", "test_size": 0, "scale": "none", "stratify": False}
AWKWARD_NAMES = ["<b>x</b>", "$a$", "=1+1", "![i](http://127.0.0.1:9/i.png)"]


def preset(name, **changes):
    return PRESETS[name].settings.change(**changes)


def run_preset(name, **changes):
    return plaviz.run(preset(name, **changes))


def run_inside(name, **changes):
    """The internal Run behind a preset's Result."""
    return run_of(run_preset(name, **changes))


def as_table(content):
    if isinstance(content, dict):
        return pd.DataFrame(content)
    return None if content is None else io.BytesIO(content.encode())


def with_text(columns):
    """As pandas 3 would make it."""
    table = pd.DataFrame(columns)
    return table.astype({name: TEXT for name, kind in table.dtypes.items() if kind == np.dtype(object)})


def run_table(content, test=None, **settings):
    """`content` is a dictionary of columns, or a file's text."""
    return plaviz.run(plaviz.Settings(**(PLAIN | settings)), table=as_table(content), test_table=as_table(test))


def data_of(result):
    """The prepared examples behind a Result."""
    return run_of(result).data


def runner_for(content):
    return Runner(user_table(as_table(content)))


def weights_of(model):
    return [model.bias, *model.weights]


def workbook(**sheets):
    """An xlsx file's bytes, with a sheet for each dictionary of columns."""
    content = io.BytesIO()
    with pd.ExcelWriter(content) as writer:
        for name, columns in sheets.items():
            pd.DataFrame(columns).to_excel(writer, sheet_name=name, index=False)
    return content.getvalue()


def copy_of_the_package(folder):
    ignored = shutil.ignore_patterns("__pycache__")
    return shutil.copytree(Path(plaviz.__file__).parent, folder / "plaviz", ignore=ignored)


def edit(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new), encoding="utf-8")


def printed_by(code, folder):
    """The JSON that this code prints, with the copy of the package that is in the folder."""
    done = subprocess.run([sys.executable, "-c", code], cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def only_what_was_promised(found, promised):
    """Later releases may add keys, at any depth."""
    if isinstance(found, dict) and isinstance(promised, dict):
        return {key: only_what_was_promised(found[key], promised[key]) for key in promised}
    return found


def without_one_class(notes):
    """Made-up tables and short runs often leave a model with one class, which is beside the point of their tests."""
    return tuple(note for note in notes if "one class only" not in note)
