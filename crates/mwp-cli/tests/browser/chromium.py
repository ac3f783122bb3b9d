"""Headless Chromium, driven through the few WebDriver commands that the tests need."""

import base64
import http.client
import json
import os
import re
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

TAB, ENTER, SHIFT = "\ue004", "\ue007", "\ue008"
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--disable-dev-shm-usage",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    # The page must work offline.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@contextmanager
def listening(command: list[str], announcement: str) -> Iterator[int]:
    """Runs a server, and gives the port that it announces."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            assert process.stdout
            yield next(int(found[1]) for line in process.stdout if (found := re.search(announcement, line)))
        finally:
            process.terminate()


class Browser:
    def __init__(self, port: int) -> None:
        self.port, self.session = port, "/session"
        flags = FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else [])
        options = {"binary": shutil.which("chromium"), "args": flags}
        wanted = {"goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "ALL"}}
        self.session += "/" + self.command("", capabilities={"alwaysMatch": wanted})["sessionId"]

    def command(self, path: str, method: str = "POST", **body: Any) -> Any:
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=180)
        try:
            connection.request(method, self.session + path, json.dumps(body) if method == "POST" else None)
            response = connection.getresponse()
            value = json.load(response)["value"]
        finally:
            connection.close()
        if response.status != 200:
            raise RuntimeError(value["message"])
        return value

    def devtools(self, name: str, **params: Any) -> Any:
        return self.command("/goog/cdp/execute", cmd=name, params=params)

    def evaluate(self, expression: str, *arguments: Any) -> Any:
        return self.command("/execute/sync", script=f"return {expression}", args=arguments)

    def open(self, url: str, width: int, scheme: str) -> None:
        screen = {"width": width, "height": 600, "deviceScaleFactor": 1, "mobile": width < 600}
        self.devtools("Emulation.setDeviceMetricsOverride", **screen)
        self.devtools("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])
        self.command("/url", url="about:blank")
        self.command("/url", url=url)

    def type(self, text: str) -> None:
        """Puts text at the cursor, as an input method does."""
        self.devtools("Input.insertText", text=text)

    def press(self, *keys: str) -> None:
        """Presses keys together."""
        strokes = [{"type": kind, "value": key} for kind in ("keyDown", "keyUp") for key in keys]
        self.command("/actions", actions=[{"type": "key", "id": "keyboard", "actions": strokes}])

    def click(self, selector: str) -> None:
        (element,) = self.command("/element", using="css selector", value=selector).values()
        self.command(f"/element/{element}/click")

    def texts(self, selector: str) -> list[str]:
        return self.evaluate("[...document.querySelectorAll(arguments[0])].map(node => node.textContent)", selector)

    def wait(self, condition: str) -> None:
        deadline = time.monotonic() + 120
        while not self.evaluate(f"Boolean({condition})"):
            if time.monotonic() > deadline:
                raise TimeoutError(condition)
            time.sleep(0.1)

    def complaints(self) -> list[str]:
        """What the console has had since the last call: exceptions, failed loads and breaches of the policy."""
        return [entry["message"] for entry in self.command("/se/log", type="browser")]

    def screenshot(self, path: Path) -> None:
        width, height = self.evaluate("[innerWidth, document.documentElement.offsetHeight]")
        clip = {"x": 0, "y": 0, "width": width, "height": height, "scale": 1}
        shot = self.devtools("Page.captureScreenshot", clip=clip, captureBeyondViewport=True)
        path.write_bytes(base64.b64decode(shot["data"]))


@contextmanager
def chromium() -> Iterator[Browser]:
    with listening(["chromedriver", "--port=0"], r"successfully on port (\d+)") as port:
        browser = Browser(port)
        try:
            browser.devtools("Emulation.setScrollbarsHidden", hidden=True)
            yield browser
        finally:
            browser.command("", "DELETE")
