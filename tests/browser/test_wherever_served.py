"""Behind a proxy that hides the app's path, in another site's frame, and with few open files allowed."""

import asyncio
import re
import sys
from contextlib import contextmanager, suppress
from threading import Thread
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.driving import APP, open_page, serving, settle, type_into, upload
from tests.browser.test_kept_work import TABLE


@contextmanager
def listening(handle):
    loop = asyncio.new_event_loop()
    (thread := Thread(target=loop.run_forever, daemon=True)).start()
    server = asyncio.run_coroutine_threadsafe(asyncio.start_server(handle, "127.0.0.1", 0), loop).result()
    yield server.sockets[0].getsockname()[1]

    async def stop():
        server.close()
        for task in asyncio.all_tasks() - {asyncio.current_task()}:
            task.cancel()
        await asyncio.sleep(0.1)

    asyncio.run_coroutine_threadsafe(stop(), loop).result()
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()


def stripping(prefix, app_port):
    """As JupyterHub's proxy does it: the server isn't told, and nothing outside the prefix is the app's."""

    async def pipe(reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(2**16):
                writer.write(data)
                await writer.drain()
        writer.close()

    async def handle(reader, writer):
        with suppress(asyncio.IncompleteReadError, asyncio.CancelledError, ConnectionError):
            method, path, rest = (await reader.readuntil(b"\r\n\r\n")).decode().split(" ", 2)
            if not path.startswith(prefix):
                writer.write(b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")
            else:
                # One request for each connection, so that each has its path changed.
                rest = re.sub("Connection: keep-alive", "Connection: close", rest, flags=re.IGNORECASE)
                from_app, to_app = await asyncio.open_connection("127.0.0.1", app_port)
                to_app.write(f"{method} /{path.removeprefix(prefix)} {rest}".encode())
                await asyncio.gather(pipe(reader, to_app), pipe(from_app, writer))
        writer.close()

    return handle


@pytest.mark.parametrize("prefix", ["/~/+/", "/user/ada/proxy/8501/"])
def test_behind_a_proxy_that_strips_the_path_all_works(page, other, address, prefix):
    with listening(stripping(prefix, urlsplit(address).port)) as port:
        root = f"http://127.0.0.1:{port}{prefix}"
        page.goto(f"{root}?preset=iris-overlap")
        expect(page.locator(".panel .xtitle").first).to_contain_text("sepal length")
        open_page(page, "Step by step")
        type_into(page, "Epochs", "7")
        page.wait_for_url(f"{root}steps?preset=iris-overlap&epochs=7")
        page.reload()
        expect(page.locator(".worked .xtitle")).to_be_visible()
        page.go_back()
        page.go_back()
        expect(page.locator(".position")).to_have_text("1,211 of 1,211")
        assert page.url == f"{root}?preset=iris-overlap"
        other.goto(f"{root}data?dataset=file")
        upload(other, TABLE)
        expect(other.get_by_text("12 rows").first).to_be_visible()


def course_page(app_address):
    page = f'<iframe src="{app_address}" allow="fullscreen" style="width: 1340px; height: 740px"></iframe><input>'

    async def handle(reader, writer):
        with suppress(asyncio.IncompleteReadError, asyncio.CancelledError):
            await reader.readuntil(b"\r\n\r\n")
            writer.write(f"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nConnection: close\r\n\r\n{page}".encode())
        writer.close()

    return handle


def test_in_another_sites_frame_copy_works_and_so_do_uploads_with_the_documented_options(page):
    """To a browser, localhost and 127.0.0.1 are two sites, and both are as safe as https."""
    options = ["--server.xsrfCookieSameSite", "none", "--server.xsrfCookiePartitioned", "true"]
    with serving([*APP, *options]) as (address, _), listening(course_page(f"{address}/?dataset=file")) as port:
        page.goto(f"http://localhost:{port}/")
        app = page.frame_locator("iframe")
        app.locator("input[type=file]").set_input_files(
            {"name": "plants.csv", "mimeType": "text/csv", "buffer": TABLE.encode()}
        )
        expect(app.locator(".panel .xtitle").first).to_contain_text("width")
        app.get_by_role("button", name="Export").click()
        app.get_by_role("button", name="Copy").click()
        expect(app.get_by_role("button", name="Copied")).to_be_visible()
        page.locator("input").press("ControlOrMeta+v")
        expect(page.locator("input")).to_have_value(f"{address}/?preset=welcome&dataset=file")


@pytest.mark.skipif(sys.platform != "linux", reason="psutil reads another process's limits only on Linux")
def test_a_server_that_starts_with_256_open_files_allows_itself_more(page):
    with serving(["sh", "-c", 'ulimit -S -n 256 && exec "$@"', "sh", *APP]) as (address, process):
        soft, hard = psutil.Process(process.pid).rlimit(psutil.RLIMIT_NOFILE)
        assert soft == min(10_240, hard)
        page.goto(address)
        settle(page)
        expect(page.locator(".panel")).to_have_count(2)
