"""The view that compares two expressions."""

from chromium import ENTER, SHIFT, TAB
from page import Page


class Compare(Page):
    def test_expressions_are_compared_by_keyboard_alone(self) -> None:
        self.open()
        for _ in range(2):
            self.browser.press(SHIFT, TAB)
        self.browser.press(ENTER)
        self.browser.wait("document.activeElement.id === 'a'")
        self.browser.evaluate("document.activeElement.select()")
        self.enter_by_keyboard("(b + a) * c")
        self.shows(".headline", "Equivalent")
        self.shows(".canonical", "(a + b) × c", "(a + b) × c")
        self.shows(".tree .label", *"ba+c×", *"cb×ac×+")
        self.screenshot("compare")

    def test_ticking_the_box_takes_the_verdict_away(self) -> None:
        self.open("?lang=en#compare", width=320, scheme="dark")
        self.enter("(b + a) * c", "c*b + a*c")
        self.browser.click("#order")
        self.assertEqual(self.visible(), "")
        self.submit()
        self.await_result()
        self.shows(".headline", "Not equivalent")
        self.screenshot("compare-dark")

    def test_an_open_question_is_not_called_a_difference(self) -> None:
        self.open("?lang=en#compare")
        self.enter("(a + b)^2", "a^2 + 2ab + b^2")
        self.shows(".headline", "Equivalent")
        self.enter("min(a, b) + max(a, b)", "a + b")
        self.shows(".headline", "Cannot decide")
