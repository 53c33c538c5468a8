"""The script's table: reading it, its classes, and the split."""

from io import BytesIO
from typing import Any

import numpy as np
import pandas as pd

from plaviz.data.columns import kind_of
from plaviz.data.formulas import Tree
from plaviz.data.groups import COPIES
from plaviz.data.problem import Problem
from plaviz.data.reader import Reading
from plaviz.errors import InputError
from plaviz.experiment.run import Run
from plaviz.experiment.sources import UserTable
from plaviz.export.sklearn_script.code import Code, Script, written
from plaviz.settings import Settings, names_in

_IN_SCIKIT_LEARN = ("iris", "wine", "breast-cancer", "digits")
_MAX_CELLS = 500_000  # of a table that the script holds
_SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "spaces": r"\s+"}
_FUNCTIONS = {"min": "minimum", "max": "maximum"}


def columns_in_use(problem: Problem) -> list[str]:
    groups = [problem.groups.by] if problem.groups and problem.groups.by != COPIES else []
    return list(dict.fromkeys([*problem.columns_read, *groups, problem.target]))


def read_table(script: Script, run: Run, files: tuple[UserTable | None, UserTable | None]) -> str:
    """Returns the table as CSV, if the script has to hold it."""
    problem, dataset = run.data.problem, run.settings.dataset
    source, table = problem.source, problem.source.table[columns_in_use(problem)]
    has_own_markers = any(choice.missing for choice in run.settings.recipe)
    if dataset == "file":
        assert files[0]
        script.add(f"table = {_reader(script, run.settings, files[0], source.reading, table[: source.own_rows])}")
        if files[1] and source.has_test_file:
            test = _reader(script, run.settings, files[1], source.test_reading, table[source.own_rows :])
            script.add(f"test_table = {test}", 'table = pd.concat([table, test_table], keys=["train", "test"])')
        return ""
    if dataset in _IN_SCIKIT_LEARN and not has_own_markers:
        script.add(f"data = {script.call('load_' + dataset.replace('-', '_'), as_frame=True)}")
        script.add(
            "table = data.data"
            + ('.rename(columns=lambda name: name.removesuffix(" (cm)"))' if dataset == "iris" else "")
        )
        script.add(f"table[{source.table.columns[-1]!r}] = data.target_names[data.target].astype(str)")
        return ""
    if table.size > _MAX_CELLS:
        raise InputError(
            f"The script would have to hold the table, and that is past {_MAX_CELLS:,} cells. Use fewer examples."
        )
    text = script.call("StringIO", Code("TABLE"))
    script.add(f"table = {script.call('pd.read_csv', text, **_cells_as_in(table, ['']))}")
    return table.to_csv(index=False, lineterminator="\n")


def _cells_as_in(table: pd.DataFrame, markers: list[str]) -> dict[str, Any]:
    """The arguments with which pandas keeps text as text, and takes only these markers for missing."""
    texts = {name: "str" for name in table if kind_of(table[name]) == "category"}
    return ({"dtype": texts} if texts else {}) | {"na_values": markers, "keep_default_na": False}


def _reader(script: Script, settings: Settings, file: UserTable, reading: Reading | None, table: pd.DataFrame) -> Code:
    """pandas, if that is seen to give the same table."""
    if len(file.names) > 1:
        raise InputError("The script reads one file, and here the classes have their own. Save both as one table.")
    if reading and reading.separator and isinstance(file.content, bytes):
        markers = ["", *(marker for marker in reading.missing_counts if marker)]
        usual = {"sep": ",", "decimal": ".", "skiprows": 0, "encoding": "utf-8", "names": None}
        found = {
            "sep": _SEPARATORS[reading.separator],
            "decimal": "," if reading.decimal == "comma" else ".",
            "skiprows": reading.skip_lines,
            "encoding": reading.encoding,
            "names": None if reading.header else list(reading.table),
        }
        arguments = {name: value for name, value in found.items() if value != usual[name]} | _cells_as_in(
            table, markers
        )
        if _reads_the_same(file.content, arguments, table):
            return script.call("pd.read_csv", file.name, **arguments)
    script.comment("pd.read_csv doesn't read this file as plaviz does, so plaviz reads it.")
    if any(choice.missing for choice in settings.recipe):
        script.comment("A single column's own missing markers have no equivalent here, so the errors may differ.")
    chosen = {
        name: getattr(settings, name)
        for name in Settings(dataset="file").differences(settings)
        if name in names_in("reading")
    }
    kinds = {choice.column: choice.kind for choice in settings.recipe if choice.kind}
    return script.call("plaviz.read_table", file.name, **chosen, **({"kinds": kinds} if kinds else {}))


def _reads_the_same(content: bytes, arguments: dict[str, Any], table: pd.DataFrame) -> bool:
    try:
        read = pd.read_csv(BytesIO(content), **arguments)[list(table)]
        pd.testing.assert_frame_equal(read, table.reset_index(drop=True), check_dtype=False, rtol=1e-14, atol=0)
    except (AssertionError, KeyError, ValueError):
        return False
    return True


def prepare_columns(script: Script, run: Run) -> None:
    problem, settings = run.data.problem, run.settings
    source, target = problem.source.table, f"table[{problem.target!r}]"
    if settings.threshold is not None:
        is_above_positive = source[problem.target].iloc[problem.source_rows[problem.y > 0][0]] > settings.threshold
        script.add(f"table = table[{target}.notna()].copy()")
        comparison = f"{target} {'>' if is_above_positive else '<='} {settings.threshold!r}"
        script.add(f"{target} = np.where({comparison}, 1, -1)")
    else:
        labels = dict(
            zip(source[problem.target].iloc[problem.source_rows].tolist(), problem.y.astype(int).tolist(), strict=True)
        )
        script.add(f"labels = {written(dict(sorted(labels.items(), key=lambda pair: pair[1])))}")
        script.add(f"table = table[{target}.isin(list(labels))].copy()", f"{target} = {target}.map(labels)")
    for formula in problem.formulas:
        script.add(f"table[{formula.text!r}] = {_expression(formula.tree)}")
    for plan in (plan for plan in problem.plans if plan.column in source):
        column = f"table[{plan.column!r}]"
        if (plan.kind, kind_of(source[plan.column])) == ("category", "number"):
            script.add(f'{column} = {column}.map(lambda x: repr(float(x)).removesuffix(".0"), na_action="ignore")')
        elif plan.kind != kind_of(source[plan.column]):
            script.comment("plaviz counts a date in days. Check that pandas reads these dates in the same way.")
            script.add(f"{column} = (pd.to_datetime({column}) - pd.Timestamp(0)) / pd.Timedelta(days=1)")
        if plan.encode == "words" and plan.fill != "drop" and source[plan.column].isna().any():
            script.add(f'{column} = {column}.fillna("")')
    if dropped := [plan.column for plan in problem.plans if plan.fill == "drop"]:
        script.add(f"table = table.dropna(subset={written(dropped)})")
    if settings.merge_labels:
        script.comment("Merging the categories that are spelled alike has no equivalent, so the errors may differ.")


def _expression(tree: Tree, is_inside: bool = False) -> str:
    if not isinstance(tree, tuple):
        return f"table[{tree!r}]" if isinstance(tree, str) else repr(tree)
    operation, *arguments = tree
    if operation.isalpha():
        return f"np.{_FUNCTIONS.get(operation, operation)}({', '.join(map(_expression, arguments))})"
    text = f" {operation.replace('^', '**')} ".join(_expression(each, is_inside=True) for each in arguments)
    return f"({text})" if is_inside else text


def split(script: Script, run: Run) -> None:
    problem, settings, test = run.data.problem, run.settings, len(run.data.test)
    size = settings.test_size if settings.test_size < 1 else test
    if problem.source.has_test_file:
        script.add('train, test = table.loc["train"], table.loc["test"]')
    elif not test:
        script.add("train = table")
    elif not settings.shuffle_rows and not problem.groups:
        script.add(f"train, test = table[:-{test}], table[-{test}:]")
    elif problem.groups:
        by = list(problem.columns_read) if problem.groups.by == COPIES else [problem.groups.by]
        script.comment("This keeps the same groups together as plaviz, but picks other ones, so the errors differ.")
        splitter = script.call(
            "GroupShuffleSplit", test_size=float(np.round(test / len(problem.y), 3)), random_state=settings.seed
        )
        script.add(f"groups = table.groupby({written(by)}, dropna=False).ngroup()")
        script.add(f"train, test = (table.iloc[rows] for rows in next({splitter}.split(table, groups=groups)))")
    else:
        strata = {"stratify": Code(f"table[{problem.target!r}]")} if settings.stratify else {}
        splitting = script.call("train_test_split", Code("table"), test_size=size, random_state=settings.seed, **strata)
        script.add(f"train, test = {splitting}")
