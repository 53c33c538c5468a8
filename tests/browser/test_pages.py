import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.driving import open_page, serving, settle, type_into, upload
from tests.helpers import AWKWARD_NAMES, run_preset

PAGES = ["Data", "Step by step", "Evaluate", "Limits", "Compare"]


def untick_first_column(page):
    """The grid is a canvas, so it is worked by keyboard."""
    grid = page.locator(".stDataFrame").first
    grid.click(position={"x": 30, "y": 53})
    for key in ("ArrowRight", "Space"):
        settle(page)
        page.keyboard.press(key)
    page.wait_for_url("**features=**")
    settle(page)


def test_a_cold_server_opens_a_link_to_data_and_listens_on_loopback_alone(page):
    with serving() as (address, process):
        page.goto(f"{address}/data?preset=credit-approval")
        settle(page)
        expect(page.get_by_text("690 rows, 16 columns, 67 missing cells")).to_be_visible()
        expect(page.get_by_role("link", name="Step by step")).to_be_visible()
        sockets = psutil.Process(process.pid).net_connections()
        assert {end.ip for each in sockets for end in (each.laddr, each.raddr) if end} == {"127.0.0.1"}


def test_an_edit_in_the_recipe_grid_changes_the_result(visit):
    page = visit("/data?preset=sonar-mines")
    errors = page.locator("table.plaviz", has_text="training errors").locator("td").first
    expect(errors).to_contain_text("29")
    untick_first_column(page)
    expected = run_preset("sonar-mines", features=run_preset("sonar-mines").features[1:]).perceptron.train_errors
    assert expected != 29
    expect(errors).to_contain_text(str(expected))


def test_an_upload_and_its_recipe_outlast_a_change_of_page_and_no_other_visitor_sees_them(visit, browser):
    page = visit("/data?dataset=file&test-size=0")
    upload(page, "width;height;sort\n" + "".join(f"{n},5;{n % 4};{'ab'[n % 2]}\n" for n in range(12)))
    untick_first_column(page)
    open_page(page, "Compare")
    type_into(page, "Epochs", "3")
    page.wait_for_url("**epochs=3**")
    open_page(page, "Data")
    expect(page.get_by_text("plants.csv")).to_be_visible()
    expect(page.get_by_text("The 1 feature that training sees")).to_be_visible()
    with browser.new_context() as another_visitor:
        other = another_visitor.new_page()
        other.goto(page.url)
        expect(other.get_by_text("A link can't carry a table")).to_be_visible()


@pytest.mark.parametrize("features", [AWKWARD_NAMES[:2], AWKWARD_NAMES[2:]])
def test_awkward_names_stay_text_on_every_page(visit, features, tmp_path):
    labels = [name for name in AWKWARD_NAMES if name not in features]
    rows = "".join(f"{n},{n * n % 7},{labels[n % 3 == 0]}\n" for n in range(1, 40, 2))
    page = visit("/?dataset=file")
    upload(page, f"{','.join(features)},**y**\n{rows}", name="<b>x.csv")

    def check_stays_text():
        rendered = "img[src*='i.png'], .katex annotation:text-is('a'), b:text-is('x'), tspan:text-is('x')"
        assert page.locator(rendered).count() == 0

    for title in PAGES:
        open_page(page, title)
        check_stays_text()
    page.get_by_role("button", name="Export").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="The player").click()
    download.value.save_as(tmp_path / "player.html")
    for link in (None, (tmp_path / "player.html").as_uri()):
        if link:
            page.goto(link)
        expect(page.locator(".panel .xtitle").first).to_have_text(features[0])
        expect(page.locator(".panel .ytitle").first).to_have_text(features[1])
        expect(page.locator(".panels .keys")).to_contain_text(labels[1])
        check_stays_text()


def test_the_sidebar_works_during_a_long_run_that_it_started(visit):
    page = visit("/?preset=credit-approval&check=epoch")
    type_into(page, "Epochs", "1000000")
    expect(page.get_by_text("Change a setting to abandon it")).to_be_visible()
    type_into(page, "Epochs", "100")
    page.wait_for_url(lambda url: "epochs" not in url)
    settle(page)
    expect(page.get_by_text("The pocket kept update 1,304, with 60")).to_be_visible()
    expect(page.get_by_label("Epochs", exact=True)).to_have_value("100")


def test_a_changed_setting_abandons_long_work(page, address):
    page.goto(f"{address}/evaluate?preset=credit-approval&folds=2&repeats=2000")
    expect(page.get_by_text("Change a setting to abandon it")).to_be_visible(timeout=90_000)
    type_into(page, "Repeats", "1")
    expect(page.get_by_text("Over 2 folds")).to_be_visible()
