"""python -m benchmarks [PART …]"""

import click

from benchmarks import classroom, dragging, fitting, jobs, leaving, many_classes, painting, scaling, solving

PARTS = {
    "fit": fitting.fit,
    "folds": fitting.folds,
    "solvers": solving.solvers,
    "tuning": solving.tuning,
    "jobs": jobs.measure,
    "command": jobs.command,
    "classes": many_classes.many_classes,
    "paint": painting.repaint,
    "play": painting.play,
    "drag": dragging.measure,
    "launch": painting.launch,
    "class": classroom.small_class,
    "hall": classroom.lecture_hall,
    "overload": classroom.overload,
    "leaving": leaving.abandoned_links,
    "rows": scaling.measure,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    """Print the benchmarks as a Markdown table: all of them, or these PARTS."""
    click.echo("| Work | Measured | Beside | Ratio | Target |\n|---|---|---|---|---|")
    for name in parts or PARTS:
        for ratio in PARTS[name]():
            click.echo(ratio)


if __name__ == "__main__":
    main()
