"""What the tests of the page share: one server, one browser, and stand-ins for the server's replies."""

import atexit
import functools
import json
import os
import re
import unittest
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path
from typing import Any

from chromium import ENTER, TAB, Browser, chromium, listening

PENCILS = "Mia had 24 pencils. She gave 9 of them away. How many pencils does she have left?"
PAGES = "一本书有120页，小明看了45页，还剩多少页？"
MARKUP = "<img src=x onerror=window.ran=true><script>window.ran=true</script></textarea><b>&amp;"
VIEW = "main > :not([hidden])"


def server() -> AbstractContextManager[int]:
    return listening([os.environ["MWP"], "serve", "--port", "0"], r"http://127\.0\.0\.1:(\d+)")


@functools.cache
def shared() -> tuple[int, Browser]:
    stack = ExitStack()
    atexit.register(stack.close)
    return stack.enter_context(server()), stack.enter_context(chromium())


class Page(unittest.TestCase):
    def setUp(self) -> None:
        self.port, self.browser = shared()

    def tearDown(self) -> None:
        # Chromium also logs the API's refusals, which some tests ask for, and may want the icon of a stopped server.
        expected = r"/api/.*Failed to load|icon\.svg - Failed to load resource: net::"
        self.assertEqual([line for line in self.browser.complaints() if not re.search(expected, line)], [])

    def open(self, address: str = "?lang=en", width: int = 800, scheme: str = "light") -> None:
        """Opens the page with nothing typed."""
        self.browser.evaluate("location.protocol === 'http:' && sessionStorage.clear()")
        self.browser.open(f"http://127.0.0.1:{self.port}/{address}", width, scheme)

    def go(self, view: str) -> None:
        self.browser.click(f"nav a[href='#{view}']")
        self.await_view(view)

    def await_view(self, view: str) -> None:
        self.browser.wait(f"document.querySelector('#{view}-view:not([hidden])')")

    def await_result(self) -> None:
        self.browser.wait(f"document.querySelector('{VIEW} > .result > :not(.working)')")

    def fill(self, *texts: str) -> None:
        """Types over the view's boxes, from the first."""
        self.browser.click(f"{VIEW} :is(textarea, input)")
        for index, text in enumerate(texts):
            if index:
                self.browser.press(TAB)
            self.browser.evaluate("document.activeElement.select()")
            self.browser.type(text)

    def submit(self) -> None:
        self.browser.click(f"{VIEW} .actions button")

    def enter(self, *texts: str) -> None:
        self.fill(*texts)
        self.submit()
        self.await_result()

    def enter_by_keyboard(self, text: str) -> None:
        self.browser.type(text)
        self.browser.press(ENTER)
        self.await_result()

    def paste(self, box: str, text: str) -> None:
        """For a text that is too long to type."""
        self.browser.evaluate("void (document.getElementById(arguments[0]).value = arguments[1])", box, text)

    def value(self, box: str) -> str:
        return self.browser.evaluate("document.getElementById(arguments[0]).value", box)

    def shows(self, selector: str, *texts: str) -> None:
        self.assertEqual(self.browser.texts(f"{VIEW} {selector}"), list(texts))

    def visible(self) -> str:
        """The result's text, without what is folded away."""
        return self.browser.evaluate(f"document.querySelector('{VIEW} > .result').innerText")

    def style(self, selector: str, name: str) -> str:
        return self.browser.evaluate(f"getComputedStyle(document.querySelector('{VIEW} {selector}')).{name}")

    def stub(self, reply: Any, status: int = 200) -> None:
        """Answers the page's requests in the server's place, so that no test needs a model to be wrong or unsure."""
        script = "void (window.fetch = async () => new Response(arguments[0], {status: arguments[1]}))"
        self.browser.evaluate(script, reply if isinstance(reply, str) else json.dumps(reply), status)

    def screenshot(self, name: str) -> None:
        widths = self.browser.evaluate("[document.documentElement.scrollWidth, document.documentElement.clientWidth]")
        self.browser.screenshot(Path(os.environ["SCREENSHOTS"], f"{name}.png"))
        self.assertEqual(*widths, "the page is wider than the screen")
