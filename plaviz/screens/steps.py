"""Step by step: one example at a time, as on the board. The browser works each step from the sheet."""

from plaviz.errors import Progress, no_progress
from plaviz.experiment.run import Run, Runner
from plaviz.experiment.steps import models_on_the_board, require_small, worked_model, worksheet_of
from plaviz.figures.projection import projection_of
from plaviz.player.worksheet import sheet_payload
from plaviz.screens.blocks import Heading, Prose, Steps, caption_of, stacked
from plaviz.screens.rules import rules_text
from plaviz.screens.run_notes import notes_below, warnings_above
from plaviz.screens.screen import Screen, Slide
from plaviz.settings import Settings
from plaviz.words import count_of

_WHY_THE_UPDATE = r"""
**The loss.** An example has features $x$, a class $y = \pm 1$ and a score $s = w \cdot x + b$. It is on its own
side when $y\,s > 0$. The perceptron charges nothing for such an example, and otherwise the size of the miss:

$$L = \max(0,\; -y\,s)$$

**Its gradient is the update.** For a correct example the loss is flat, so nothing moves. For a misclassified one,
$\partial L / \partial w = -y\,x$ and $\partial L / \partial b = -y$. A step against that gradient, of the size of the
learning rate $\eta$, is the whole rule:

$$w \leftarrow w + \eta\,y\,x \qquad b \leftarrow b + \eta\,y$$

This raises the example's $y\,s$ by $\eta\,(\lVert x \rVert^2 + 1)$. That may not be enough to correct it, and it
may misclassify others. At $s = 0$ the loss has a corner, and the tie rule decides. In the picture, the arrow
shows the direction of $w$: perpendicular to the decision boundary, towards class $+1$.
"""
_WHY_THE_POCKET = """
**What the pocket adds.** The update looks at one example, never at the number of errors. If the examples are not
linearly separable, the updates never end, and the last weights are as good or as bad as luck has it. The pocket
watches the same run, counts the training errors, and keeps a copy of the best weights it has seen. It never steers
training and never sees a test example, so its test error can be the higher one.
"""


def screen(runner: Runner, settings: Settings, progress: Progress = no_progress) -> Screen:
    require_small(data := runner.prepared(settings))
    model = worked_model(settings, len(data.classes))
    run = runner.run(settings.change(models=models_on_the_board(settings, model)), progress)
    sheet, captions = worksheet_of(run, model), [projection_of(run, own_units=False).caption]
    if len(sheet) < sheet.total_steps:
        captions.append(
            f"These are the first {len(sheet):,} of {sheet.total_steps:,} steps; Compare has the whole run."
        )
    steps = Steps(run.derive(sheet_payload, model) | {"ending": _ending(run, model)})

    pictures = ["score"]
    if steps.sheet["vectors"]:  # without a bias they are the whole rule, so they come first
        pictures.insert(1 if settings.fit_intercept else 0, "vectors")
    if "pocket" in run.models:
        pictures.append("pocket")
    if len(data.classes) == 2:
        pictures.append("loss")
    slides = dict.fromkeys(pictures, lambda: Slide("", (steps,), ""))
    blocks = stacked(warnings_above(run), steps, caption_of(" ".join(captions).strip()), notes_below(run))
    return Screen("steps", blocks, slides, (Heading("Why this update?"), _explanation(run, model)))


def _ending(run: Run, model: str) -> str:
    fit, settings = run.training.fits[model], run.settings
    if fit.converged:
        return "No mistake is left: converged."
    if fit.total_updates == settings.max_updates:
        return f"Training ends here, at the maximum of {count_of(fit.total_updates, 'update')}."
    if fit.trace.end == settings.epochs * len(run.data.train):
        return f"Training ends here, after the last of {count_of(settings.epochs, 'epoch')}."
    return " ".join(["Training ends here.", *(note.headline for note in fit.notes[-1:])])


def _explanation(run: Run, model: str) -> Prose:
    has_two_classes = len(run.data.classes) == 2
    is_plain = has_two_classes and run.settings.fit_intercept and run.training.fits[model].class_costs is None
    if not (is_plain and model == "perceptron"):
        return Prose(rules_text(list(run.models), run.settings, has_two_classes))
    return Prose(_WHY_THE_UPDATE + _WHY_THE_POCKET if "pocket" in run.models else _WHY_THE_UPDATE)
