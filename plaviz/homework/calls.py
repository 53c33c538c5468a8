"""How a student's program is called. Each call is Python source, so a message can show exactly what was run."""

import inspect
import re
from collections.abc import Iterator
from dataclasses import dataclass
from inspect import Parameter
from itertools import islice, product
from numbers import Real
from typing import Any

_MAX_CALLS, _MAX_ARGUMENTS = 2_000, 70
# What docs/homework.md gives to a parameter without a default. The first pattern that fits its name counts.
_BY_NAME = {
    r"eta\d?|lr|alpha|mu|r|(learn\w*_?)?rate|l_rate|step(_?size)?": "0.25",
    r"K|gram\w*|kernel_matrix": "kernel(X, X)",
    r"k|kern\w*": "kernel",
    r"d|(n|num|no)_?(of_)?(feat|input|dim)\w*|dims?|(input|in)_?(size|dim|features)": "X.shape[1]",
    r"w_?0?|weights|theta|(w|weights?|theta)_init\w*|init\w*": "np.zeros(X.shape[1] + 1)",
    r"b_?0?|bias": "0.0",
    r"seed|random_state": "0",
    r"rng": "np.random.default_rng(0)",
    r"batch\w*|degree": "2",
    r"gamma": "0.5",
    r"sigma": "1.0",
    r"(?!n_iter_no)(\w*(epoch|iter|passes|steps|updates|rounds)\w*|T)": "epochs",
}
# What is tried for a wrapper. Each choice has what it means, and the first of a list is the stated form.
_STARTS = ["np.zeros(X.shape[1] + 1)", "np.zeros(X.shape[1])", "np.zeros((X.shape[1], 1))", "np.zeros((1, X.shape[1]))"]
_UNKNOWN = ["X.shape[1]", "epochs", "0.25", "len(X)", "X.shape[1] + 1", "np.zeros(X.shape[1])"]
_ONES = [("", ""), ("X = np.column_stack([np.ones(len(X)), X])", "X has a column of ones, for the bias")]
_LABELS = [("", ""), ("y = (y > 0).astype(int)", "the labels are 0 and 1"), ("y = y.astype(int)", "y has integers")]
_LAYOUTS = [
    (["X", "y"], ""),
    (["X", "y[:, None]"], "y is a column"),
    (["np.column_stack([X, y])"], "each row ends with its label"),
    (["X.tolist()", "y.tolist()"], "X and y are lists"),
    (["X.T", "y[None, :]"], "each example is a column of X, and y is a row"),
    (["X.T", "y"], "each example is a column of X"),
    (["np.column_stack([X, y]).tolist()"], "each row is a list that ends with its label"),
    (["np.column_stack([y, X])"], "each row begins with its label"),
    (["list(zip(X, y))"], "each example is a pair of its features and its label"),
    (["list(zip(X[:, :, None], y))"], "each example is a pair of a column and its label"),
    (["np.asmatrix(np.column_stack([X, y]))"], "it gets a matrix that ends with the labels"),
    (["pd.DataFrame(X)", "pd.Series(y)"], "X is a DataFrame"),
    (["pd.DataFrame(np.column_stack([X, y]))"], "it gets a DataFrame that ends with the labels"),
    (["y", "X"], "y comes before X"),
]
_COUNTS = [("epochs", ""), ("epochs * len(X)", "its epochs count visits"), ("updates", "its epochs count updates")]
Options = list[str | None]  # what a parameter may be given. None leaves it its default


def value_for(name: str) -> str | None:
    return next((value for names, value in _BY_NAME.items() if re.fullmatch(names, name)), None)


@dataclass(frozen=True)
class Call:
    lines: tuple[str, ...]  # the last one gives the result
    counter: str | None  # the program's own name for the epochs
    conditions: tuple[str, ...] = ()  # how it departs from the stated form

    def mentions(self, name: str) -> bool:
        return any(re.search(rf"(?<![\w.]){name}(?![\w=])", line) for line in self.lines)

    def source(self, result: str = "") -> str:
        """`result` takes a fitted model's place. A count that may be of updates keeps a name that allows that."""
        *first, last = self.lines
        more = [name for name in ("epochs", "updates", "kernel") if self.mentions(name)]
        body = [*first, *[last] * (last != "model"), f"return {result}"] if result else [*first, f"return {last}"]
        return f"def wrapped({', '.join(['X', 'y', *more])}):\n" + "".join(f"    {line}\n" for line in body)


def method_of(mine: Any) -> str | None:
    return next((each for each in ("fit", "train") if callable(getattr(mine, each, None))), None)


def documented_call(mine: Any, name: str) -> Call:
    method = method_of(mine) or ("fit" if inspect.isclass(mine) else None)
    return next(_calls(mine, name, method, ["X", "y"], "epochs", is_searching=False))


def other_calls(mine: Any, name: str) -> list[Call]:
    """The calls under other conventions, the nearest to the stated form first. A class may train as it is made."""
    methods = [method_of(mine)]
    if inspect.isclass(mine):
        others = [key for key, each in vars(mine).items() if inspect.isfunction(each) and key[0] != "_"]
        methods = [*(methods if methods[0] else others), None]
    found = []
    for method, ones, labels, layout, count in product(methods, _ONES, _LABELS, _LAYOUTS, _COUNTS):
        first = tuple(filter(None, [ones[0], labels[0]]))
        told = tuple(filter(None, [ones[1], labels[1], layout[1], count[1]]))
        for call in islice(_calls(mine, name, method, layout[0], count[0], is_searching=True), _MAX_ARGUMENTS):
            if call.counter or not count[1]:
                found.append((len(told), Call(first + call.lines, call.counter, told + call.conditions)))
    return [call for _, call in sorted(found, key=lambda each: each[0] + len(each[1].conditions))][:_MAX_CALLS]


def _calls(mine: Any, name: str, method: str | None, data: list[str], count: str, is_searching: bool) -> Iterator[Call]:
    is_class = inspect.isclass(mine)
    maker = _parameters(mine) if is_class else []
    trainer = _parameters(getattr(mine, method, lambda: None)) if method else [] if is_class else _parameters(mine)
    if is_class and method and inspect.isfunction(inspect.getattr_static(mine, method, None)):
        trainer = trainer[1:]  # without `self`
    if any(each.kind == each.VAR_POSITIONAL for each in trainer[:3]) and not method:
        yield Call((f"{name}({', '.join([*data, count])})",), "epochs")
        return
    maker, trainer = ([each for each in part if each.kind != each.VAR_POSITIONAL] for part in (maker, trainer))
    given = _data_for(maker, trainer, data, is_searching)
    slots = [(place, each) for place, part in enumerate((maker, trainer)) for each in part]
    has_counter = any(value_for(each.name) == "epochs" for _, each in slots)
    third = next((each for each in trainer if (1, each.name) not in given), None)
    options = [
        [given[k, each.name]] if (k, each.name) in given else _options(each, slots, has_counter, third)
        for k, each in slots
    ]
    # An object's own count is an attribute.
    attributes = [
        key
        for key, value in (getattr(mine, "__dict__", {}) if method and not is_class else {}).items()
        if value_for(key) == "epochs" and isinstance(value, int) and value and not key.endswith("_")
    ]
    if is_searching:  # a parameter without a default must get something
        options = [
            [x for x in own if x or each.default is not each.empty]
            for own, (_, each) in zip(options, slots, strict=True)
        ]
    for values in product(*(each if is_searching else each[:1] for each in options)) if given else ():
        arguments: list[list[str]] = [[], []]
        told, counters = [], list(attributes)
        for (place, each), value, (usual, *_) in zip(slots, values, options, strict=True):
            is_data = (place, each.name) in given
            if value is None:
                continue
            is_in_order = [maker, trainer][place][len(arguments[place])] is each and "=" not in "".join(
                arguments[place]
            )
            is_by_place = each.kind == each.POSITIONAL_ONLY or (is_data and is_in_order)
            written = count if value == "epochs" else value
            arguments[place].append(written if is_by_place else f"{each.name}={written}")
            counters += [each.name] * (value == "epochs")
            is_a_guess = value != usual or not (is_data or value_for(each.name) or value == "epochs")
            told += [f"`{each.name}` is {value}"] * is_a_guess
        making, training = (", ".join(each) for each in arguments)
        lines = [f"model = {name}({making})"] if is_class else [f"model = deepcopy({name})"] * bool(method)
        lines += [f"model.{key} = {count}" for key in attributes]
        lines.append(f"model.{method}({training})" if method else "model" if is_class else f"{name}({training})")
        yield Call(tuple(lines), counters[-1] if counters else None, tuple(told))


def _parameters(function: Any) -> list[Parameter]:
    return [each for each in inspect.signature(function).parameters.values() if each.kind != each.VAR_KEYWORD]


def _data_for(maker: list[Parameter], trainer: list[Parameter], data: list[str], is_searching: bool) -> dict[Any, str]:
    """Which parameters get the data. In the stated form X and y come first, and a name may ask for X's kernel."""
    if data == ["X", "y"] and trainer and value_for(trainer[0].name) == "kernel(X, X)":
        data = ["kernel(X, X)", "y"]
    if not is_searching:
        trainer += [Parameter(name, Parameter.POSITIONAL_ONLY) for name in ("X", "y")[len(trainer) :]]
        return {(1, each.name): value for each, value in zip(trainer, data, strict=False)}
    found: dict[Any, str] = {}
    for place, part in enumerate((maker, trainer)):
        free = [each for each in part if not value_for(each.name) and (place or each.default is each.empty)]
        found |= {(place, each.name): value for each, value in zip(free, data, strict=False) if len(free) >= len(data)}
    return found


def _options(parameter: Parameter, slots: list[tuple[int, Parameter]], has_counter: bool, third: Any) -> Options:
    value, default = value_for(parameter.name), parameter.default
    is_required = default is parameter.empty
    if value == "epochs" and (is_required or isinstance(default, Real | None)):
        return [value]
    if value == _STARTS[0] and is_required:
        return [*_STARTS[1:]] if any(value_for(each.name) == "0.0" for _, each in slots) else [*_STARTS]
    if value and (is_required or (value == "kernel" and callable(default))):
        return [value, *["epochs", "X.shape[1]"] * (len(parameter.name) == 1)]
    if is_required and (table := re.search(r"(?:^|_)([xy])(?:_|$)", parameter.name.lower())):  # a validation set
        return [None, table[1].replace("x", "X")]
    may_count = not has_counter and not value and (is_required or type(default) is int or repr(default) == "inf")
    others: Options = [*_UNKNOWN] if is_required else ["epochs"] if may_count else [value] * (value == "X.shape[1]")
    return ["epochs", None, *others] if may_count and parameter is third else [None, *others]
