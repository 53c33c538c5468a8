"""What a visitor brought or made is kept by their own browser, for them alone."""

import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from plaviz.ui.session.kept import MAX_KEPT_BYTES
from tests.browser.driving import ROOT, box, choose, open_page, query_of, serving, settle, type_into, upload

TABLE = "width,height,sort\n" + "".join(f"{n},{n % 4},{'ab'[n % 2]}\n" for n in range(12))
TEST_TABLE = "width,height,sort\n1,2,a\n3,1,b\n5,0,a\n"
ASKS_FOR_A_TABLE = "A link can't carry a table"


def bring_work(page, address):
    page.goto(f"{address}/data?dataset=file")
    upload(page, TABLE)
    page.get_by_text("Another table, a file of classes or a test file").click()
    upload(page, TEST_TABLE, "exam.csv", box=1)
    open_page(page, "Compare")
    page.get_by_role("button", name="Pin this run").click()
    type_into(page, "Epochs", "7")
    settle(page)


def expect_the_work(page):
    type_into(page, "Epochs", "8")
    page.wait_for_url("**epochs=8**")
    expect(page.get_by_role("button", name="Unpin")).to_be_visible()
    expect(page.locator(".count").first).to_contain_text("of 12")
    open_page(page, "Data")
    page.get_by_text("Another table, a file of classes or a test file").click()
    expect(page.get_by_text("The test set is exam.csv")).to_be_visible()


def count_stored_files(page):
    return page.evaluate(
        """async () => {
            const outcome = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
            return outcome((await outcome(indexedDB.open("plaviz"))).transaction("files").objectStore("files").count());
        }"""
    )


@pytest.mark.firefox
def test_a_table_its_test_file_and_the_pin_outlast_a_reload(page, address):
    bring_work(page, address)
    page.reload()
    expect_the_work(page)


def test_they_outlast_a_restart_of_the_server(page):
    with serving() as (address, _):
        bring_work(page, address)
    with serving(port=urlsplit(address).port):
        expect_the_work(page)


def test_they_outlast_a_sleep_that_is_longer_than_the_server_waits(page):
    page.add_init_script(
        """window.sockets = [];
        window.WebSocket = class extends WebSocket {
            constructor(...parts) {
                super(...parts);
                sockets.push(this);
                if (window.isAsleep) this.close();
            }
        };"""
    )
    with serving(environment={"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "1"}) as (address, _):
        bring_work(page, address)
        page.evaluate("window.isAsleep = true; sockets.at(-1).close()")
        page.wait_for_timeout(3000)
        page.evaluate("window.isAsleep = false")
        expect_the_work(page)
        assert page.evaluate("sockets.length") > 1


def test_another_tab_does_not_get_them(page, address):
    bring_work(page, address)
    other = page.context.new_page()
    other.goto(page.url)
    settle(other)
    expect(other.get_by_text(ASKS_FOR_A_TABLE)).to_be_visible()


def test_one_click_forgets_them(page, address):
    bring_work(page, address)
    assert count_stored_files(page) == 2
    page.get_by_role("button", name="Forget my files").click()
    settle(page)
    assert count_stored_files(page) == 0
    page.reload()
    settle(page)
    expect(page.get_by_text(ASKS_FOR_A_TABLE)).to_be_visible()


def test_they_expire(page, address):
    bring_work(page, address)
    page.add_init_script("{ const now = Date.now; Date.now = () => now() + 5 * 60 * 60 * 1000; }")
    page.reload()
    settle(page)
    expect(page.get_by_text(ASKS_FOR_A_TABLE)).to_be_visible()
    assert count_stored_files(page) == 0


@pytest.mark.parametrize(("size", "is_kept"), [(1000, True), (MAX_KEPT_BYTES, True), (MAX_KEPT_BYTES + 1, False)])
def test_a_table_up_to_the_limit_outlasts_a_reload_and_a_larger_one_asks_first(visit, tmp_path, size, is_kept):
    page, asked = visit("/?dataset=file"), []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    (file := tmp_path / "plants.csv").write_bytes((TABLE + (" " * 1023 + "\n") * (size // 1024 + 1)).encode()[:size])
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_role("button", name="Confirm").click()
    settle(page)
    page.reload()
    type_into(page, "Epochs", "7")
    page.wait_for_url("**epochs=7**")
    expect(page.get_by_text("of 9 misclassified" if is_kept else ASKS_FOR_A_TABLE).first).to_be_visible()
    assert asked == ([] if is_kept else ["beforeunload"])


def new_tab_with(page, address, table):
    tab = page.context.new_page()
    tab.goto(f"{address}/?dataset=file")
    upload(tab, table)
    return tab


def test_forgetting_takes_the_files_of_closed_tabs_and_the_settings_but_not_another_open_tabs_table(page, address):
    new_tab_with(page, address, TEST_TABLE + TABLE.partition("\n")[2]).close()
    still_open = new_tab_with(page, address, TABLE + "20,1,a\n")
    page.bring_to_front()
    page.goto(f"{address}/?dataset=file&features=height")
    upload(page, TABLE)
    assert count_stored_files(page) == 3
    page.get_by_role("button", name="Forget my files").click()
    settle(page)
    assert (count_stored_files(page), query_of(page)) == (1, {"preset": "welcome", "dataset": "file"})
    assert "height" not in page.evaluate("JSON.stringify(sessionStorage)")
    still_open.bring_to_front()
    still_open.reload()
    expect(still_open.locator(".panel .xtitle").first).to_contain_text("width")


def test_a_new_tab_can_forget_the_files_of_a_closed_one(page, address):
    new_tab_with(page, address, TABLE).close()
    page.goto(address)
    page.get_by_role("button", name="Forget my files").click()
    expect(page.get_by_role("button", name="Forget my files")).to_have_count(0)
    assert count_stored_files(page) == 0


def test_an_upload_in_a_duplicated_tab_leaves_the_first_tabs_table(page, address):
    bring_work(page, address)
    with page.context.expect_page() as opened:
        page.evaluate("open(location.href.replace('?', 'data?'))")  # it gets a copy of sessionStorage
    duplicate = opened.value
    expect(duplicate.get_by_text("12 rows").first).to_be_visible()
    duplicate.get_by_text("Another table, a file of classes or a test file").click()
    upload(duplicate, TABLE + "20,1,a\n")
    duplicate.reload()
    expect(duplicate.get_by_text("13 rows").first).to_be_visible()
    page.bring_to_front()
    page.reload()
    expect_the_work(page)


def test_going_on_after_four_idle_hours_keeps_the_table(page, address):
    bring_work(page, address)
    later = "{ const now = Date.now; Date.now = () => now() + 5 * 60 * 60 * 1000; }"
    page.evaluate(later)
    page.add_init_script(later)
    type_into(page, "Epochs", "9")
    settle(page)
    page.reload()
    expect_the_work(page)


def test_what_a_browser_kept_in_the_first_format_opens_whole(page, address):
    stored = json.loads((ROOT / "tests/stored/browser-format-1.json").read_text(encoding="utf-8"))
    page.goto(f"{address}/_stcore/health")
    page.evaluate(
        """async ([{ address, state, session, local }, table]) => {
            Object.assign(sessionStorage, session);
            Object.assign(localStorage, local);
            const { id, kept } = JSON.parse(session["plaviz-tab"]);
            const opening = indexedDB.open("plaviz");
            opening.onupgradeneeded = () => {
                const values = { files: new File([table], "plants.csv"), uses: Date.now() };
                const key = [id, kept.files.table];
                for (const name in values) opening.result.createObjectStore(name).put(values[name], key);
            };
            await new Promise((done) => (opening.onsuccess = done));
            history.replaceState(state, "", address);
        }""",
        [stored, TABLE],
    )
    page.reload()
    expect(page.locator(".position")).to_contain_text("5 of")
    expect(page.get_by_role("button", name="Unpin")).to_be_visible()
    assert query_of(page) == {"preset": "welcome", "dataset": "file", "epochs": "7", "view": "cut-off", "update": "5"}
    open_page(page, "Lessons")
    page.locator(".st-key-start-own button").click()
    expect(page.locator(".explaining .reading p")).to_contain_text("Cut-off 0")


def test_a_pdf_in_place_of_the_table_is_blamed_itself_and_loses_nothing(page, address):
    bring_work(page, address)
    open_page(page, "Data")
    page.get_by_text("Another table, a file of classes or a test file").click()
    upload(page, b"%PDF-1.7\n\x00\xff\xfe", "notes.pdf")
    expect(page.get_by_role("alert").first).to_contain_text("PDF")
    expect(page.get_by_role("alert").filter(has_text="test file")).to_have_count(0)
    page.reload()
    page.get_by_role("button", name="Go back to “plants.csv”").click()
    settle(page)
    assert (query_of(page)["needs-test-file"], box(page, "Epochs").input_value()) == ("true", "7")
    expect(page.get_by_text("12 rows").first).to_be_visible()


def test_there_is_no_going_back_to_a_file_that_never_worked(visit):
    page = visit("/data?dataset=file")
    upload(page, b"%PDF-1.7\n\x00\xff\xfe", "notes.pdf")
    upload(page, b"\x89PNG\r\n\x1a\n\x00\x00", "photo.png")
    expect(page.get_by_role("alert").first).to_be_visible()
    expect(page.get_by_role("button", name="Go back")).to_have_count(0)


def test_new_rows_and_a_typed_row_outlast_a_reload_and_a_visit_to_another_dataset(visit):
    def expect_both():
        settle(page)
        if not page.get_by_text("Upload rows without labels").is_visible():
            page.get_by_text("Use the models on new rows").click()
        expect(box(page, "sepal length")).to_have_value("6.25")
        expect(page.get_by_text("mine.csv")).to_be_visible()

    page = visit("/?preset=iris-overlap")
    page.get_by_text("Use the models on new rows").click()
    type_into(page, "sepal length", "6.25")
    upload(page, "sepal length,petal length\n5,3\n7,6\n", "mine.csv")
    choose(page, "Dataset", "XOR gate")
    settle(page)
    expect(page.get_by_text("mine.csv")).to_have_count(0)
    page.reload()
    settle(page)
    page.go_back()
    expect_both()
    page.reload()
    expect_both()
