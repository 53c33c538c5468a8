"""A short Python script that repeats a run."""

from plaviz.learn.models import OPTIONS, settings_read_by
from plaviz.settings import Settings, names_in

Files = str | tuple[str, ...] | None  # two if the classes have a file of their own

_TEMPLATE = """\
import plaviz

settings = plaviz.Settings(
{arguments})
result = plaviz.run(settings{tables})

print("updates:", result.updates, "epochs:", result.epochs, "converged:", result.converged)
print("features:", result.features)
for name, model in result.models.items():
    print(name, "at update", model.update)
    print("  training errors:", model.train_errors, "test errors:", model.test_errors)
    weights = model.dual_weights if model.weights is None else model.weights
    print("  bias:", model.bias, "weights:", weights.tolist())
for note in result.notes:
    print("Note:", note)
"""


def python_script(settings: Settings, table: Files = None, test_table: Files = None) -> str:
    """`table` and `test_table` are file names. Users' text goes in only through repr, so it stays text."""
    values = settings.model_dump(mode="json")
    values["recipe"] = [choice.as_written() for choice in settings.recipe]
    shown = {"dataset", "eta", "epochs", "seed", *settings.differences(Settings(dataset=settings.dataset))}
    shown |= set(settings.differences(Settings(**{name: values[name] for name in shown})))
    in_use = settings_read_by(settings.models, vars(settings))
    shown -= {*names_in("evaluation", "steps"), *(OPTIONS.keys() - in_use - {"check"})}  # `result` has a pocket anyway
    arguments = "".join(f"    {name}={value!r},\n" for name, value in values.items() if name in shown)
    files = {"table": table, "test_table": test_table} if settings.dataset == "file" else {}
    tables = "".join(f", {argument}={name!r}" for argument, name in files.items() if name)
    return _TEMPLATE.format(arguments=arguments, tables=tables)
