"""What a visitor brought or made is kept by their own browser, for them alone."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from plaviz.ui.session.kept import MAX_KEPT_BYTES
from tests.browser.driving import box, open_page, query_of, serving, settle, type_into, upload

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


@pytest.mark.parametrize(("blank_bytes", "questions"), [(0, []), (MAX_KEPT_BYTES, ["beforeunload"])])
def test_leaving_is_questioned_only_with_a_table_too_large_to_keep(visit, tmp_path, blank_bytes, questions):
    page, asked = visit("/?dataset=file"), []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    (file := tmp_path / "plants.csv").write_text(TABLE + (" " * 1023 + "\n") * (blank_bytes // 1024))
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_role("button", name="Confirm").click()
    settle(page)
    page.reload()
    assert asked == questions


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
