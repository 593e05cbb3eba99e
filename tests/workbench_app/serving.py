"""A real workbench, and ways to use it without a browser."""

import http.client
import json
import os
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from processes import PATIENCE, SHORT_LEARNING, path_with, started, wait_until


@dataclass
class Server:
    process: subprocess.Popen
    folder: Path
    link: str
    cookie: str = field(init=False, default="")

    def __post_init__(self):
        self.host, self.port = urlsplit(self.link).netloc, urlsplit(self.link).port
        self.origin = f"http://{self.host}"
        self.cookie = self.ask(self.link.removeprefix(self.origin)).headers["set-cookie"]

    def ask(self, path, body=None, method=None, **headers):
        """As its own page would, unless `headers` say otherwise. None leaves one out."""
        usual = {"host": self.host, "origin": self.origin, "cookie": self.cookie.partition(";")[0]}
        given = usual | {name.replace("_", "-"): each for name, each in headers.items()}
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        sent = {name: each for name, each in given.items() if each}
        connection.request(method or ("GET" if body is None else "POST"), path, body, sent)
        answer = connection.getresponse()
        answer.body = answer.read()
        connection.close()
        return answer

    def text(self, path):
        return self.ask(path).body.decode()

    def post(self, path, fields=None, was=None):
        body = json.dumps({"fields": fields or {}, "was": was or {}})
        return json.loads(self.ask(path, body).body)

    def version(self, name, settings=None):
        """The id of a new one, whose file is named as it is."""
        reply = self.post("/versions/duplicate?v=rulebook")
        (found,) = parse_qs(urlsplit(reply["go"]).query)["v"]
        assert "error" not in self.post(f"/versions/describe?v={found}", {"name": name})
        typed = {key: str(value) for key, value in (settings or {}).items()}
        assert "error" not in self.post(f"/rules/edit?v={found}", typed)
        return found


@contextmanager
def serving(folder, *words, firms_up=False):
    """Unless it `firms_up` the figures, which takes a whole report, they stay first estimates."""
    own = {"PYTHONPATH": path_with(SHORT_LEARNING), "FIRST_ESTIMATES_ONLY": "" if firms_up else "1"}
    options = {"env": os.environ | own}
    # CI also tries an installed package, far from the source.
    if python := os.environ.get("GIRAMAZZO_INSTALLED"):
        options |= {"python": python, "cwd": folder.parent}
    words = words if "--port" in words else (*words, "--port", 0)
    with started("workbench", folder, "--no-browser", *words, **options) as process:
        link = process.stdout.readline().strip()
        assert link, process.communicate()
        yield Server(process, folder, link)


@contextmanager
def tabs_of(browser, server, *, expects_errors=False):
    """Opens pages in one window. None may log an error, or ask another host for anything."""
    window, faults = browser.new_context(viewport={"width": 1366, "height": 768}), []
    window.set_default_timeout(1000 * PATIENCE)
    window.on("weberror", lambda error: faults.append(error.error))
    window.on("request", lambda x: x.url.startswith((server.origin, "data:")) or faults.append(x))
    if not expects_errors:
        window.on("console", lambda message: faults.append(message.text))

    def tab(path=""):
        page = window.new_page()
        page.goto(server.link)
        if path:
            page.goto(server.origin + path)
        return page

    yield tab
    window.close()
    assert faults == []


def eventually(condition):
    """Asks seldom, since drawing a page or listing processes would slow what is waited for."""
    return wait_until(condition, every=0.1)


def enter(page, name, text):
    """Type in a field, and press Enter."""
    page.fill(f"[name='{name}']", str(text))
    page.press(f"[name='{name}']", "Enter")
