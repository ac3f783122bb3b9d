"""The page, used as a person uses it. `.ci/browser` runs these."""

import os
import unittest
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path

from chromium import ENTER, SHIFT, TAB, Browser, chromium, listening

PENCILS = "Mia had 24 pencils. She gave 9 of them away. How many pencils does she have left?"
PAGES = "一本书有120页，小明看了45页，还剩多少页？"
MARKUP = "<img src=x onerror=window.ran=true><script>window.ran=true</script></textarea><b>&amp;"


def server() -> AbstractContextManager[int]:
    return listening([os.environ["MWP"], "serve", "--port", "0"], r"http://127\.0\.0\.1:(\d+)")


class Page(unittest.TestCase):
    port: int
    browser: Browser

    @classmethod
    def setUpClass(cls) -> None:
        stack = ExitStack()
        cls.addClassCleanup(stack.close)
        cls.port, cls.browser = stack.enter_context(server()), stack.enter_context(chromium())

    def tearDown(self) -> None:
        # Chromium also logs the API's refusals, which some tests ask for.
        complaints = self.browser.complaints()
        self.assertEqual([line for line in complaints if not ("/api/" in line and "Failed to load" in line)], [])

    def open(self, address: str = "?lang=en", width: int = 800, scheme: str = "light") -> None:
        self.browser.open(f"http://127.0.0.1:{self.port}/{address}", width, scheme)

    def await_result(self) -> None:
        self.browser.wait("document.querySelector('main > :not([hidden]) > .result:not([aria-busy]) > *')")

    def enter(self, *texts: str) -> None:
        """Types over the focused field and those after it, and presses Enter."""
        for index, text in enumerate(texts):
            if index:
                self.browser.press(TAB)
            self.browser.evaluate("document.activeElement.select()")
            self.browser.type(text)
        self.browser.press(ENTER)
        self.await_result()

    def shows(self, selector: str, *texts: str) -> None:
        self.assertEqual(self.browser.texts(selector), list(texts))

    def screenshot(self, name: str) -> None:
        self.browser.screenshot(Path(os.environ["SCREENSHOTS"], f"{name}.png"))

    def test_a_problem_is_solved_and_explained(self) -> None:
        self.open()
        self.enter(PENCILS)
        self.shows("#answer", "15")
        self.shows("#reading mark.used", "24", "9")
        self.shows(".tree .label", "24", "9", "−")
        self.shows(".tree .note", "n1", "n2", "= 15")
        self.shows("#steps li", "24 − 9 = 15")
        self.assertRegex(self.browser.texts("#confidence")[0], r"^<?\d+%$")
        report = self.browser.evaluate(
            "fetch('api/solve', {method: 'POST', body: JSON.stringify({text: arguments[0]})}).then(it => it.json())",
            PENCILS,
        )
        self.assertEqual(len(self.browser.texts("#alternatives li")), len(report["alternatives"]))

    def test_the_examples_take_turns(self) -> None:
        self.open()
        for opening in ("Mia had 24", "A baker made 48"):
            self.browser.click("#example")
            self.await_result()
            self.assertTrue(self.browser.texts("#reading")[0].startswith(opening))
        self.browser.click("h1")
        self.screenshot("solve")

    def test_chinese_on_a_phone(self) -> None:
        self.open("?lang=zh", width=360)
        self.enter(PAGES)
        self.shows("#answer", "75")
        self.shows("#reading mark.used", "120", "45")
        self.assertEqual(self.browser.evaluate("document.documentElement.scrollWidth"), 360)
        self.screenshot("phone")

    def test_a_wide_tree_scrolls_without_widening_the_page(self) -> None:
        self.open(width=320, scheme="dark")
        self.enter("What is (1.5 + 2250) * (3 - 4) / 7 + 5^2 - 1000000000 / 6?")
        self.shows(".tree .operator .label", *"+−×÷^+÷−")
        self.assertIn("= 2251.5", self.browser.texts(".tree .operator .note"))
        self.assertEqual(len(self.browser.texts(".tree .operator .note")), 8)
        self.assertEqual(self.browser.evaluate("document.documentElement.scrollWidth"), 320)
        self.screenshot("wide-dark")

    def test_switching_the_language_keeps_the_result_and_survives_a_reload(self) -> None:
        self.open()
        self.browser.click("#example")
        self.await_result()
        self.browser.click("#language")
        self.shows("#answer", "15")
        self.shows(".verdict h2", "答案", "置信度")
        self.browser.command("/refresh")
        self.shows("nav a", "解题", "比较")

    def test_markup_stays_text(self) -> None:
        self.open()
        # The emoji is one character, but two units of a JavaScript string.
        text = f"🍎 {MARKUP} {PENCILS}"
        self.enter(text)
        self.shows("#reading", text)
        self.shows("#reading > *", "24", "9")
        self.screenshot("markup")
        self.browser.click("nav a[href='#compare']")
        self.browser.wait("document.activeElement.id === 'a'")
        self.enter(MARKUP, "1")
        self.shows(".source", MARKUP)
        self.shows("main img, main script, main b")
        self.assertIsNone(self.browser.evaluate("window.ran"))

    def test_the_policy_stops_a_script_from_writing_markup(self) -> None:
        self.open()
        with self.assertRaisesRegex(RuntimeError, "TrustedHTML"):
            self.browser.evaluate("document.body.innerHTML = '<b>bold</b>'")
        self.browser.complaints()

    def test_expressions_are_compared_by_keyboard_alone(self) -> None:
        self.open()
        for _ in range(2):
            self.browser.press(SHIFT, TAB)
        self.browser.press(ENTER)
        self.browser.wait("document.activeElement.id === 'a'")
        self.enter("(b + a) * c", "c*b + a*c")
        self.shows("#verdict", "Equivalent")
        self.shows(".canonical", "(a + b) × c", "(a + b) × c")
        self.shows(".tree .label", *"ba+c×", *"cb×ac×+")
        self.screenshot("compare")
        self.browser.press(TAB)
        self.browser.press(TAB)
        self.browser.press(" ")
        self.browser.press(SHIFT, TAB)
        self.browser.press(ENTER)
        self.await_result()
        self.shows("#verdict", "Not equivalent")

    def test_faults_are_explained(self) -> None:
        self.open("?lang=en#compare")
        self.enter("a", "2 * (3 + 4")
        self.shows(".source mark", "(")
        self.screenshot("fault")
        with server() as port:
            self.browser.open(f"http://127.0.0.1:{port}/?lang=en", 800, "light")
            self.enter("How many pencils?")
            self.shows(".fault", "The text has no numbers.")
        self.enter(PENCILS)
        self.shows(".fault", "The server does not answer.")
