import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.driving import open_page, serving, settle, type_into, upload
from tests.helpers import AWKWARD_NAMES

PAGES = ["Data", "Step by step", "Evaluate", "Separability", "Compare"]


def test_a_cold_server_opens_a_link_to_data_and_listens_on_loopback_alone(page):
    with serving() as (address, process):
        page.goto(f"{address}/data?preset=credit-approval")
        settle(page)
        expect(page.get_by_text("690 rows").first).to_be_visible()
        expect(page.get_by_role("link", name="Step by step")).to_be_visible()
        sockets = psutil.Process(process.pid).net_connections()
        assert {end.ip for each in sockets for end in (each.laddr, each.raddr) if end} == {"127.0.0.1"}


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
        expect(page.locator(".panel-key .keys")).to_contain_text(labels[1])
        check_stays_text()


def test_the_sidebar_works_during_a_long_run_that_it_started(visit):
    page = visit("/?preset=credit-approval&check=epoch")
    type_into(page, "Epochs", "1000000")
    expect(page.get_by_text("Change a setting to abandon it")).to_be_visible()
    type_into(page, "Epochs", "100")
    page.wait_for_url(lambda url: "epochs" not in url)
    settle(page)
    expect(page.get_by_text("from update 1,304, which misclassify 60")).to_be_visible()
    expect(page.get_by_label("Epochs", exact=True)).to_have_value("100")


def test_a_changed_setting_abandons_long_work(page, address):
    page.goto(f"{address}/evaluate?preset=credit-approval&folds=2&repeats=2000")
    expect(page.get_by_text("Change a setting to abandon it")).to_be_visible(timeout=90_000)
    type_into(page, "Repeats", "1")
    expect(page.get_by_text("Over 2 folds")).to_be_visible()


def test_a_model_without_an_answer_says_so_in_its_place(visit):
    page = visit("/?preset=iris-overlap&degree=10&epochs=2&models=least-squares,svm")
    expect(page.locator(".panels > :first-child")).to_contain_text("Least squares has no answer here")
    expect(page.locator(".panel .count")).to_have_text("0 of 75 misclassified")
    expect(page.locator(".scores .model .title")).to_have_text(["SVM"])


def test_an_unticked_baseline_takes_its_options_with_it(visit):
    page = visit("/evaluate?preset=iris-overlap")
    page.get_by_text("Training options").click()
    expect(page.get_by_label("Regularisation strength", exact=True)).to_be_visible()
    page.get_by_role("button", name="Baselines").click()
    page.get_by_role("checkbox", name="scikit-learn's perceptron").click()
    expect(page.get_by_label("Regularisation strength", exact=True)).to_have_count(0)
    expect(page.locator("tr", has_text="scikit-learn's perceptron")).to_have_count(0)
