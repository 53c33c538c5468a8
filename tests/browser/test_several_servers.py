"""The files in deploy/, with other ports and paths: a real nginx before three real servers."""

import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PATIENCE_MS
from tests.browser.driving import APP, ROOT, open_page, query_of, settle, type_into, upload, wait_for_server

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
SITE = (ROOT / "deploy/nginx.conf").read_text(encoding="utf-8")
SERVICE = (ROOT / "deploy/plaviz@.service").read_text(encoding="utf-8")
LOGIN = {"username": "student", "password": "margin"}
TABLE = "height,width,sort\n" + "".join(f"{n / 2},{n % 7},{'fern' if n < 20 else 'moss'}\n" for n in range(40))

# In place of the system's nginx.conf: one process, with all its files in one folder.
MAIN = """
daemon off; master_process off; pid nginx.pid; events {}
http {
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; scgi_temp_path scgi; uwsgi_temp_path uwsgi;
    include site.conf;
}
"""


class Department:
    """nginx and the servers behind it."""

    def __init__(self, folder, cleanup):
        self.folder, self.cleanup, self.servers = folder, cleanup, {}
        shipped = re.findall(r"server 127\.0\.0\.1:(\d+)", SITE)
        self.port, *ports = free_ports(1 + len(shipped))
        self.address = f"https://127.0.0.1:{self.port}/plaviz"
        self.start_servers(*ports)
        self.start_nginx(
            {"listen 443": f"listen 127.0.0.1:{self.port}", "/etc/plaviz": str(folder)}
            | dict(zip(shipped, map(str, ports), strict=True))
        )

    def start(self, command):
        process = subprocess.Popen(command, cwd=ROOT, stdout=subprocess.DEVNULL)
        self.cleanup.callback(process.wait)
        self.cleanup.callback(process.kill)
        return process

    def start_servers(self, *ports):
        (flags,) = re.findall(r"^ExecStart=\S+ (.*)", SERVICE, re.MULTILINE)
        self.servers |= {port: self.start([*APP, *flags.replace("%i", str(port)).split()]) for port in ports}
        for port in ports:
            wait_for_server(f"http://127.0.0.1:{port}/plaviz", self.servers[port])

    def start_nginx(self, replacements):
        site = re.sub("|".join(replacements), lambda found: replacements[found[0]], SITE)
        assert re.findall(r"listen (\S+)", site) == [f"127.0.0.1:{self.port}"]
        (self.folder / "site.conf").write_text(site, encoding="utf-8")
        (self.folder / "nginx.conf").write_text(MAIN)
        (self.folder / "passwords").write_text(f"{LOGIN['username']}:{{PLAIN}}{LOGIN['password']}\n")
        certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=plaviz -keyout key.pem -out certificate.pem"
        subprocess.run(certify.split(), cwd=self.folder, check=True, capture_output=True)
        nginx = self.start([NGINX, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"])
        while nginx.poll() is None:
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                return
            time.sleep(0.02)
        raise RuntimeError("nginx didn't start.")

    def kill(self, port):
        self.servers[port].kill()
        self.servers[port].wait()

    def connections(self):
        """How many each running server has. nginx closes all but the websockets as soon as they are answered."""
        return {
            port: sum(each.status == psutil.CONN_ESTABLISHED for each in psutil.Process(server.pid).net_connections())
            for port, server in self.servers.items()
            if server.poll() is None
        }


def free_ports(count):
    with ExitStack() as probes:
        return [probes.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


@pytest.fixture(scope="module")
def department(browser, tmp_path_factory):
    if not (NGINX and shutil.which("openssl")):
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("These tests need nginx and openssl.")
    with ExitStack() as cleanup:
        yield Department(tmp_path_factory.mktemp("nginx"), cleanup)


@pytest.fixture
def new_visitor(browser):
    """Each has cookies of their own, and all come from one address."""
    with ExitStack() as visitors:

        def arrive(login=LOGIN):
            visitor = visitors.enter_context(browser.new_context(http_credentials=login, ignore_https_errors=True))
            visitor.set_default_timeout(PATIENCE_MS)
            return visitor

        yield arrive


def server_of(visitor):
    return next(int(cookie["value"]) for cookie in visitor.cookies() if cookie["name"] == "plaviz_server")


@pytest.mark.parametrize("path", ["/", "/_stcore/health", "/_stcore/stream", "/_stcore/upload_file/a/b"])
@pytest.mark.parametrize("login", [None, LOGIN | {"password": "guess"}], ids=["none", "wrong"])
def test_the_login_is_asked_for(department, new_visitor, path, login):
    answer = new_visitor(login).request.get(department.address + path)
    assert (answer.status, answer.headers["www-authenticate"]) == (401, 'Basic realm="plaviz"')


def test_visitors_from_one_address_spread_over_the_servers_and_keep_to_theirs(department, new_visitor):
    visitor = new_visitor()
    page = visitor.new_page()
    page.goto(f"{department.address}/_stcore/health")

    def connect():
        page.evaluate(
            """address => new Promise((resolve, reject) => {
                const socket = new WebSocket(address);
                socket.onopen = () => socket.close();
                socket.onclose = resolve;
                socket.onerror = reject;
            })""",
            f"wss://127.0.0.1:{department.port}/plaviz/_stcore/stream",
        )
        return server_of(visitor)

    def connect_as_a_newcomer():
        visitor.clear_cookies()
        return connect()

    # By chance, one of three servers would get none of 50 visitors about once in 100 million runs.
    assert {connect_as_a_newcomer() for _ in range(50)} == set(department.servers)
    assert len({connect() for _ in range(10)}) == 1


def test_a_cookie_that_names_no_server_is_ignored(department, new_visitor):
    visitor = new_visitor()
    visitor.add_cookies([{"name": "plaviz_server", "value": str(department.port), "url": f"{department.address}/"}])
    assert visitor.request.get(f"{department.address}/_stcore/health").text() == "ok"


def test_the_longest_link_opens_even_without_the_last_slash(department, new_visitor):
    page, query = new_visitor().new_page(), "points=".ljust(60_000, "1")
    page.route("**/static/**", lambda route: route.abort())  # the way in is tested here, and not the app
    answer = page.goto(f"{department.address}?{query}")
    assert (answer.status, urlsplit(answer.url).path, urlsplit(answer.url).query) == (200, "/plaviz/", query)


def test_a_visitor_whose_server_dies_carries_on_with_another(department, new_visitor):
    visitor, faults = new_visitor(), []
    page = visitor.new_page()
    page.on("pageerror", lambda error: faults.append(str(error)))
    boundary = page.locator(".panel .xtitle").first

    page.goto(f"{department.address}/?dataset=file")
    settle(page)
    upload(page, TABLE)
    type_into(page, "Epochs", "7")
    page.wait_for_url("**epochs=7**")
    expect(boundary).to_contain_text("height")
    settle(page)
    first, settings = server_of(visitor), query_of(page)
    assert department.connections()[first] > 0

    department.kill(first)
    type_into(page, "Epochs", "8")
    page.wait_for_url("**epochs=8**", timeout=90_000)
    settle(page)
    second = server_of(visitor)
    assert second != first
    assert department.connections()[second] > 0
    assert query_of(page) == settings | {"epochs": "8"}
    expect(boundary).to_contain_text("height")
    assert page.get_by_test_id("stException").count() == 0

    department.start_servers(first)  # as systemd would; the upload must still go to the second
    open_page(page, "Data")
    page.get_by_text("Another table, a file of classes or a test file").click()
    upload(page, TABLE + "\n" * 2**21, "newer.csv")  # past nginx's default of 1 MB
    expect(page.get_by_text("newer.csv").first).to_be_visible()
    expect(page.get_by_text("40 rows").first).to_be_visible()
    assert (server_of(visitor), urlsplit(page.url).path, faults) == (second, "/plaviz/data", [])
