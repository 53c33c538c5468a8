"""The controls that every page shares, the most used first. Only those that act on this run are shown."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from plaviz.data.classes import REST, Labels, choose_classes
from plaviz.data.columns import kind_of
from plaviz.data.datasets import DATASETS
from plaviz.errors import InputError
from plaviz.experiment.tuning import is_tuning
from plaviz.learn.models import MODELS, OPTIONS, settings_read_by
from plaviz.presets import PRESETS
from plaviz.settings import MAX_MODELS, option_title
from plaviz.ui.data import column_choices, preprocessing_view
from plaviz.ui.session.changes import switch_target
from plaviz.ui.session.in_use import count_classes, models_on_screen
from plaviz.ui.session.state import Visitor
from plaviz.ui.widgets import uploads
from plaviz.ui.widgets.controls import button, multiselect, select
from plaviz.ui.widgets.panels import panel, words
from plaviz.ui.widgets.setting_controls import control, labelled
from plaviz.words import count_of

_PLACEHOLDERS: dict[str, Any] = {"start_weights": {"placeholder": "bias, w1, w2, …"}}
_TRAINING_OPTIONS = (
    "order",
    "start",
    "start_weights",
    "tie",
    "max_updates",
    "fit_intercept",
    "shuffle_rows",
    "stratify",
)


def show(visitor: Visitor, page: str) -> None:
    acting = acting_settings(visitor, page)
    with panel("sidebar", "sidebar"):
        with panel("brand", "brand"):
            words("plaviz", "strong")
            words(" Watch linear classifiers learn, side by side.", "span")
        _preset(visitor)

        words("Models", "h2")
        models_control(visitor, is_label_hidden=True)
        spoken_of = [name for name in PRESETS[visitor.link.preset].controls if name in OPTIONS]
        options = list(dict.fromkeys([*prominent_options(acting), *spoken_of]))
        show_controls(visitor, ["eta", "epochs", *options, "degree"], acting)

        words("Data", "h2")
        control(visitor, "dataset", on_change=visitor.change_dataset, is_label_hidden=True)
        show_controls(visitor, ["multiclass"], acting, is_label_hidden=True)
        show_controls(visitor, [*DATASETS[visitor.settings.dataset].parameters, "test_size"], acting)
        with panel("scaling and seed", "pair"):
            for name in ("scale", "seed"):
                show_controls(visitor, [name], acting)
                if name not in acting:  # its neighbour stays where it is
                    words("", "span")

        with panel("Classes and features", "fold"):
            with suppress(InputError):  # the page says what is wrong; the controls that still make sense stay
                _class_controls(visitor)
            with suppress(InputError):
                _feature_controls(visitor)
            show_controls(visitor, ["terms"], acting)
        with panel("Training options", "fold"):
            _training_options(visitor, acting - {*options})
    uploads.offer_to_forget(visitor)


def show_controls(visitor: Visitor, names: Sequence[str], acting: set[str], **more: Any) -> None:
    for name in names:
        if name == "scale" and name in acting:  # it overrules the columns' own
            control(visitor, name, on_change=partial(preprocessing_view.set_for_all, visitor, name), **more)
        elif name in acting:
            control(visitor, name, **more)


def _training_options(visitor: Visitor, acting: set[str]) -> None:
    for name in _TRAINING_OPTIONS:
        if name in acting:
            control(visitor, name, **_PLACEHOLDERS.get(name, {}))
    owners = Counter(name for learner in MODELS.values() for name in learner.options)
    further = [name for name, option in OPTIONS.items() if not option.is_prominent and name in acting]
    show_controls(visitor, [name for name in further if owners[name] > 1], acting)
    for learner in MODELS.values():
        own = [name for name in further if name in learner.options and owners[name] == 1]
        if len(own) > 1:
            words(learner.title, "h2")
        show_controls(visitor, own, acting)


def prominent_options(acting: set[str]) -> list[str]:
    return [name for name, option in OPTIONS.items() if option.is_prominent and name in acting]


def acting_settings(visitor: Visitor, page: str) -> set[str]:
    settings, dataset = visitor.settings, DATASETS[visitor.settings.dataset]
    acting = settings_read_by(models_on_screen(visitor), vars(settings)) | {*dataset.parameters, "fit_intercept"}
    has_folds = page == "evaluate" and settings.folds > 0 and not is_tuning(settings)
    has_split = not (has_folds or (settings.dataset == "file" and visitor.runner.test_file))
    is_split = has_split and settings.test_size > 0
    is_random = ("order" in acting and settings.order != "cyclic") or ("start" in acting and settings.start == "random")
    has_numbers, has_many_labels = True, False
    with suppress(InputError):
        has_many_labels = len(visitor.runner.labels(settings).names) > 2
        plans = visitor.runner.problem(settings).plans
        has_numbers = any(not plan.is_binary for plan in plans)
        acting -= set() if any(plan.encode for plan in plans) else {"smoothing"}
    conditions = {
        "test_size": has_split,
        "shuffle_rows": is_split or page == "evaluate",
        "stratify": is_split and settings.shuffle_rows,
        "seed": is_random or dataset.is_generated or (is_split and settings.shuffle_rows) or page == "evaluate",
        "start_weights": bool(settings.start_weights),  # so that a misfit can be cleared
        "multiclass": has_many_labels,
        "scale": has_numbers,
        "degree": has_numbers,
        "terms": has_numbers and settings.degree > 1,
    }
    if settings.multiclass == "joint" and count_classes(visitor) > 2:
        acting.discard("tie")  # the first of equals wins
    acting |= {name for name, acts in conditions.items() if acts}
    if page == "evaluate" and is_tuning(settings):
        acting -= {*settings.varied}
        # The penalty acts at the values that are tried, whatever λ is set to.
        acting |= {"penalty", "penalise_bias"} if "reg_lambda" in settings.varied else set()
    return acting


def models_control(visitor: Visitor, **more: Any) -> None:
    def choose(models: list[str]) -> None:
        if not 1 <= len(models) <= MAX_MODELS:
            raise InputError(
                "Compare shows one to four models. Add one before you remove the last, or remove one to add a fifth."
            )
        visitor.change(models=models)

    look = {"label": "Models", "title_of": partial(option_title, "models"), "least": 1, "most": MAX_MODELS}
    notes = {name: (model.family, model.summary, model.colour) for name, model in MODELS.items()}
    multiselect(visitor, "models", list(MODELS), lambda: visitor.settings.models, choose, notes=notes, **look, **more)


def _preset(visitor: Visitor) -> None:
    name, preset = visitor.link.preset, PRESETS[visitor.link.preset]
    is_unchanged, is_secret = visitor.settings == preset.settings, visitor.is_secret  # its name may tell the outcome
    select(
        visitor,
        "preset",
        list(PRESETS),
        name if is_unchanged and not is_secret else None,
        visitor.use_preset,
        label="Preset",
        title_of=lambda each: f"{PRESETS[each].topic}: {PRESETS[each].title}",
        placeholder="Choose a preset",
        is_label_hidden=True,
    )
    with panel("notice", "notice"):  # of a fixed height, so that the controls below stay where they are
        if is_secret:
            words("The outcome is hidden until Reveal.")
        elif not is_unchanged:
            words(f"Changed from “{preset.topic}: {preset.title}”.")
            button(
                visitor,
                "Back to that preset",
                lambda: visitor.use(PRESETS[visitor.link.preset].settings),
                is_step=True,
                type="tertiary",
                icon="undo",
            )
        else:
            words(preset.notice)


def _class_controls(visitor: Visitor) -> None:
    settings, runner = visitor.settings, visitor.runner
    table = runner.own_source(settings).table
    if settings.dataset in ("file", "penguins") or settings.target or settings.threshold is not None:
        target = settings.target or runner.target(settings)
        select(visitor, "target", list(table.columns), target, partial(_choose_target, visitor), **labelled("target"))
        column = table[runner.target(settings)]
        if settings.threshold is not None or (kind_of(column) == "number" and column.head(1000).nunique() > 2):
            control(visitor, "threshold", placeholder="None")
    labels = runner.labels(settings)
    if DATASETS[settings.dataset].is_generated and not (settings.positive or settings.negative or settings.target):
        return  # A and B are only names
    if len(labels.names) <= 2 or settings.multiclass == "off":
        _two_classes(visitor, labels)


def _choose_target(visitor: Visitor, name: str) -> None:
    visitor.use(switch_target(visitor.settings, name, visitor.runner))


def _sides(visitor: Visitor) -> tuple[str | None, str | None]:
    settings = visitor.settings
    with suppress(InputError):
        classes = choose_classes(visitor.runner.labels(settings), settings.positive, settings.negative)
        return classes.positive, classes.negative or REST
    return None, None


def _two_classes(visitor: Visitor, labels: Labels) -> None:
    def choose(side: str, name: str) -> None:
        positive, negative = _sides(visitor)
        new_positive, new_negative = (name, negative) if side == "positive" else (positive, name)
        if new_positive == new_negative:  # choosing the other side's class swaps the two
            new_positive, new_negative = negative, positive
        visitor.change(
            positive=None if new_positive == REST else new_positive,
            negative=None if new_negative == REST else new_negative,
        )

    meaning = DATASETS[visitor.settings.dataset].meanings if not visitor.settings.target else {}
    look = {"title_of": lambda name: f"{name} ({meaning[name]})" if name in meaning else name}
    positive, negative = _sides(visitor)
    with panel("classes", "pair"):
        select(visitor, "positive", labels.names, positive, partial(choose, "positive"), label="Class +1", **look)
        options = [*labels.names, REST] if len(labels.names) > 2 else labels.names
        select(visitor, "negative", options, negative, partial(choose, "negative"), label="Class −1", **look)


def _feature_controls(visitor: Visitor) -> None:
    settings, runner = visitor.settings, visitor.runner
    candidates = column_choices.candidates(runner, settings)
    chosen = list(dict.fromkeys(settings.features or ()))
    # An empty box stands for the usual columns, which would be sixty tags on sonar.
    usual = len(candidates) - len(runner.left_out(settings))
    placeholder = (
        f"{'All ' * (usual > 1)}{count_of(usual, 'column')}"
        if usual == len(candidates)
        else f"{usual:,} of {len(candidates):,} columns"
    )
    multiselect(
        visitor,
        "features",
        list(dict.fromkeys([*candidates, *chosen])),  # a column that is gone stays, to be taken out
        lambda: list(dict.fromkeys(visitor.settings.features or ())),
        lambda features: visitor.change(features=features or None),
        placeholder="No column" if settings.features == () else placeholder,
        label="Features",
    )
    if settings.merge_labels or runner.labels(settings).lookalikes or runner.problem(settings).lookalikes:
        control(visitor, "merge_labels")
    if not settings.merge_labels and (settings.keep_spellings or runner.labels(settings).joined):
        control(visitor, "keep_spellings")
    if any(plan.encode == "words" for plan in runner.problem(settings).plans):
        control(visitor, "max_words")
