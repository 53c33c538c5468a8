import pytest

from plaviz import Settings
from plaviz.data.plan import ColumnChoice
from plaviz.experiment.run import Runner
from plaviz.experiment.sources import UserTable
from plaviz.ui.session.carry_over import to_table
from plaviz.ui.session.fitting import fit_to_table, note_on
from tests.helpers import workbook

TABLE = "size,weight,y\n" + "".join(f"{size},{size * 7 % 5},{'yes' if size > 5 else 'no'}\n" for size in range(12))
CHOICES = Settings(dataset="file", target="y", positive="no", recipe=[ColumnChoice("size", scale="minmax")])


def file(text, name="plants.csv"):
    return UserTable(name, text.encode())


@pytest.mark.parametrize("bad", [TABLE + "1,2,3,4,5\n" + TABLE, "%PDF-1.4\n\0\0\0"])
def test_a_table_that_cannot_be_read_leaves_the_choices_and_the_test_file(bad):
    settings, test_file = CHOICES.change(needs_test_file=True), file(TABLE, "test.csv")
    carried = to_table(file(bad), Runner(file(TABLE), test_file), settings)
    assert (carried.settings, carried.runner.test_file, carried.notes) == (settings, test_file, [])


def test_a_newer_version_keeps_the_marker():
    settings = CHOICES.change(missing=["-999"])
    carried = to_table(file(TABLE + "-999,1,no\n"), Runner(file(TABLE)), settings)
    assert carried.settings == settings
    assert carried.runner.source(settings).table["size"].isna().sum() == 1


def test_a_version_without_its_title_keeps_the_marker_and_loses_no_row():
    settings = CHOICES.change(missing=["-999"], skip_lines=2)
    carried = to_table(file(TABLE), Runner(file("Plants\nMay\n" + TABLE)), settings)
    assert carried.settings == settings.change(skip_lines=None)


def test_another_table_is_read_afresh_and_a_note_says_so():
    settings = Settings(dataset="file", missing=["-999"], header="no")
    carried = to_table(file(TABLE.replace("size,weight,y", "a,b,c")), Runner(file(TABLE)), settings)
    assert carried.settings == Settings(dataset="file")
    assert "usual markers" in carried.notes[0]


def test_a_sheet_with_other_columns_keeps_what_fits_with_one_note():
    sizes, labels = list(range(12)), ["no"] * 6 + ["yes"] * 6
    book = workbook(
        May={"size": sizes, "weight": [1, 2] * 6, "y": labels},
        June={"size": sizes, "height": [1, 2] * 6, "kind": labels},
    )
    recipe = [*CHOICES.recipe, ColumnChoice("weight", scale="minmax")]
    wanted = CHOICES.change(features=["size", "weight"], recipe=recipe, sheet="June")
    fitted, misfits = fit_to_table(Runner(UserTable("plants.xlsx", book)), wanted)
    notes = note_on(misfits)
    assert fitted == Settings(dataset="file", sheet="June", positive="no", features=["size"], recipe=CHOICES.recipe)
    assert len(notes) == 1
    assert "Target" in notes[0]
    assert "“weight”" in notes[0]
