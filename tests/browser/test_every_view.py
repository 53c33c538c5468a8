"""Every view through every carrier. The pictures come from screens/pictures.py, so a new one is tested by itself."""

from contextlib import suppress
from functools import cache

import pytest
from playwright.sync_api import expect

from plaviz import InputError
from plaviz.experiment.run import Runner
from plaviz.links import link_parameters, read_link
from plaviz.screens.pages import ScreenRequest, make_screen
from plaviz.screens.pictures import PICTURES, title_of
from tests.browser.driving import choose, open_page, press_key, query_of, save_download, settle, wait_for_the_drawing

# The first of these that has a picture is taken for it.
RUNS = [
    "preset=iris-separable&scale=standard&order=shuffle&folds=0&repeats=3&test-size=0.2&baselines=",
    "preset=four-classifiers&models=adaline,logistic-descent",
    "preset=iris-separable&features=petal+length&scale=standard",
    "preset=xor-lifted",
    "preset=fisher",
    "preset=wine-discriminants",
    "preset=review-words&epochs=2&max-words=100",  # with all, separability may be undecided on a slow machine
    "preset=regularisation&values=0.01,0.3,1",
    "preset=rings-apart&size=50&folds=2&vary=gap&values=1,2",
]
VIEWS = [*((page, name) for page, names in PICTURES.items() for name in names), ("data", "column petal length")]
SHOWN = """() => [...document.querySelectorAll(`:is(plaviz-screen, body > main) :is(
    .in-3d .panel header, .follow, .xtitle, .ytitle,
    caption, thead, .reading, .position, output, .verdict, .value, .explaining .chosen .title,
    .plaviz-steps .pocket b, .diagram, .plaviz-chart .js-plotly-plot
)`)].filter((each) => each.checkVisibility() && !each.closest(".scores"))
    .map((each) => {
        if (each.data) return `${each.data.filter(({ opacity }) => opacity !== 0).length} traces`;
        return each.ariaLabel ?? each.textContent.replace(/\\s+/g, " ").trim();
    })"""
NOTICE = """{
    window.everShown = "";
    const notice = () => (everShown += document.querySelector("[data-testid=stMain]")?.innerText ?? "");
    new MutationObserver(notice).observe(document, { childList: true, subtree: true });
}"""


@cache
def screen_of(page, query):
    with suppress(InputError):
        return make_screen(Runner(), ScreenRequest(page, read_link(link_parameters(f"?{query}")).settings))


def run_with(page, picture):
    found = (query for query in RUNS if (screen := screen_of(page, query)) and picture in screen.slides)
    return next(found, None) or pytest.fail(f"Add a run that has the picture “{picture}” to RUNS.")


def shown(page):
    wait_for_the_drawing(page)
    return sorted(page.evaluate(SHOWN))


def export(page, label, folder=None):
    page.get_by_role("button", name="Export").click()
    file = save_download(page, label, folder) if folder else page.get_by_role("button", name=label).click()
    settle(page)
    page.keyboard.press("Escape")
    return file


def move_away_from_the_usual(page):
    """By hand, as far as this picture has a position, a model or a cut-off."""
    page.evaluate("document.activeElement.blur()")
    for key in ("Home", "ArrowRight", "ArrowRight", "ArrowUp", "ArrowUp"):
        page.keyboard.press(key)
    if (tabs := page.locator(".tabs button:visible")).count() > 1:
        tabs.last.click()
        page.keyboard.press("ArrowUp")
    if (menu := page.locator(".reading select:visible")).count():
        menu.select_option("training")
    page.mouse.move(0, 0)
    settle(page)
    page.wait_for_timeout(400)  # the address follows after a rest


@pytest.mark.parametrize(("name", "picture"), VIEWS)
def test_a_view_comes_through_every_carrier(page, other, visit, tmp_path, name, picture):
    query = run_with(name, picture)
    screen = screen_of(name, query)
    visit(f"/{name.removeprefix('compare')}?{query}")
    press_key(page, "p")
    if picture != next(iter(screen.slides)):
        usual = shown(page)
        choose(page, "Picture", title_of(name, picture))
        settle(page)
        assert (query_of(page)["view"], shown(page) != usual) == (picture, True)
    press_key(page, "p")
    move_away_from_the_usual(page)
    if picture == "cut-off":
        assert {"model", "update", "cut-off", "scored-on"} <= query_of(page).keys()
    link, on_the_page = page.url, shown(page)

    def shown_at(address):
        other.goto(address)
        if address.startswith("http"):
            settle(other)
        other.wait_for_selector(".plaviz-blocks > *, .plaviz-classes", state="attached")
        return shown(other)

    carried = {"the link": shown_at(link)}
    page.reload()
    settle(page)
    carried["a reload"] = shown(page)
    open_page(page, "Lessons")
    page.go_back()
    settle(page)
    carried["Back"] = shown(page)
    press_key(page, "p")
    on_the_slide = shown(page)
    press_key(page, "p")
    carried["Present and back"] = shown(page)
    assert (carried, page.url) == (dict.fromkeys(carried, on_the_page), link)
    in_the_file = shown_at(export(page, "for slides (HTML)", tmp_path).as_uri())
    assert on_the_slide
    assert {*on_the_slide} <= {*in_the_file}
    assert picture == "table" or {*on_the_slide} <= {*on_the_page}  # the app has the table as controls

    export(page, "Add this screen")
    open_page(page, "Lessons")
    lesson = save_download(page, "Save my lesson as a web page", tmp_path)
    page.locator(".st-key-start-own button").click()
    settle(page)
    assert (shown(page), page.url) == (on_the_page, link)
    press_key(page, "p")
    assert shown(page) == shown_at(lesson.as_uri())
    assert (
        {*on_the_slide} >= {*shown(page)} >= {each for each in on_the_slide if each not in ("update", "epoch", "error")}
    )

    # While the class is asked
    outcome = screen.slides[picture]().finding or page.locator(".verdict").inner_text()
    other.keyboard.press("a")
    press_key(page, "a")
    asked = {
        "the lesson's web page": other.locator("body").inner_text(),
        "the slide": page.locator("body").inner_text(),
    }
    assert shown(page) == shown(other)
    assert picture in ("column petal length", "discriminants") or shown(page) != on_the_slide  # they tell no outcome
    press_key(page, "p")
    asked_page = shown(page)
    for each in (page, other):
        each.add_init_script(NOTICE)
    page.reload()
    settle(page)
    assert shown(page) == asked_page == shown_at(page.url)
    asked |= {"a reload": page.evaluate("everShown"), "the link": other.evaluate("everShown")}
    shown_at(export(page, "for slides (HTML)", tmp_path).as_uri())
    asked["the HTML file"] = other.locator("body").inner_text()
    assert all(asked.values())
    assert [carrier for carrier, text in asked.items() if outcome in " ".join(text.split())] == []
    other.get_by_role("button", name="Reveal").click()
    expect(other.locator("main")).to_contain_text(outcome)
    assert shown(other) == in_the_file
