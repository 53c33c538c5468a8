import pytest

from plaviz.experiment.run import Runner
from plaviz.presets import PRESETS
from plaviz.screens.needs import NEEDS
from plaviz.screens.pages import ScreenRequest, make_screen
from plaviz.screens.pictures import PICTURES
from tests.helpers import preset


def screen_of(settings):
    return make_screen(Runner(), ScreenRequest("compare", settings, has_server=True))


@pytest.mark.parametrize("picture", NEEDS)
def test_the_example_that_is_offered_has_the_picture(picture):
    assert picture in screen_of(preset(NEEDS[picture].preset)).slides


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.slow] * (k % 5 > 0)) for k, name in enumerate(PRESETS)]
)
def test_every_picture_is_there_or_says_what_it_needs_and_its_button_brings_it(name):
    settings = preset(name, epochs=min(preset(name).epochs, 20))
    screen = screen_of(settings)
    assert sorted([*screen.slides, *screen.needs]) == sorted(PICTURES["compare"])
    offered = {picture: need.offers[0].changes for picture, need in screen.needs.items() if need.offers[0].changes}
    assert [each for each, changes in offered.items() if each not in screen_of(settings.change(**changes)).slides] == []


@pytest.mark.parametrize("name", [name for name, each in PRESETS.items() if each.picture])
def test_a_preset_has_the_picture_that_it_opens(name):
    assert PRESETS[name].picture in screen_of(preset(name)).slides


def test_the_columns_that_are_offered_go_most_with_the_class():
    offer = screen_of(preset("three-irises", features=None)).needs["map"].offers[0]
    assert offer.label == "Use two classes and only “petal width” and “petal length”"
