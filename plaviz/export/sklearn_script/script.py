"""The script's outline."""

import textwrap

from plaviz.experiment.run import Run
from plaviz.experiment.sources import UserTable
from plaviz.export.sklearn_script import features, models, table
from plaviz.export.sklearn_script.code import Script

_LONGEST_TABLE_ON_TOP = 25  # lines. A longer one stands below the code


def sklearn_script(run: Run, file: UserTable | None = None, test_file: UserTable | None = None) -> str:
    script, target = Script(), run.data.problem.target
    parts = ["train", "test"] if run.data.test else ["train"]
    csv = table.read_table(script, run, (file, test_file))
    table.prepare_columns(script, run)
    table.split(script, run)
    script.add("")
    preprocessing = features.transformer(script, run)
    script.add(f"preprocessing = {preprocessing}.fit(train, train[{target!r}])")
    script.add(
        *(f"X_{part}, y_{part} = preprocessing.transform({part}), {part}[{target!r}].to_numpy()" for part in parts)
    )
    script.add("", "def report(name, model):")
    for part, title in zip(parts, ("training", "test"), strict=False):
        script.add(
            f'    print(name, "{title} errors:", np.sum(model.predict(X_{part}) != y_{part}), "of", len(y_{part}))'
        )
    for name in run.models:
        script.add("")
        models.add_model(script, run, name)

    imports, code = "\n".join(script.imports()), "\n".join(script.lines)
    escaped = csv.replace("\\", "\\\\").replace('"""', '""\\"').replace("\r", "\\r")
    constant = f'TABLE = """\\\n{escaped}"""\n\n' if csv else ""
    if csv.count("\n") <= _LONGEST_TABLE_ON_TOP:
        return f"{imports}\n\n{constant}{code}\n"
    return f"{imports}\n\n\ndef main():\n{textwrap.indent(code, '    ')}\n\n\n{constant}main()\n"
