"""What was typed is kept, and no result outlives it."""

from page import PAGES, PENCILS, Page

TYPED = {
    "solve": {"text": PAGES},
    "check": {"problem": PENCILS, "work": "24 - 9\n= 15"},
    "compare": {"a": "x", "b": "y"},
}


class Input(Page):
    def test_typing_takes_the_result_away(self) -> None:
        self.open()
        for view, boxes in TYPED.items():
            self.go(view)
            self.enter(*boxes.values())
            self.fill("1")
            self.assertEqual(self.visible(), "")
            self.browser.click("#language")
            self.assertEqual(self.visible(), "")

    def test_a_late_reply_to_an_old_input_is_dropped(self) -> None:
        self.open()
        self.browser.evaluate("void (window.fetch = () => new Promise(reply => window.reply = reply))")
        self.fill(PENCILS)
        self.submit()
        self.fill(PAGES)
        self.browser.evaluate("(reply(new Response('')), new Promise(done => setTimeout(done, 300)))")
        self.assertEqual(self.visible(), "")

    def test_nothing_typed_is_lost(self) -> None:
        self.open()
        for view, boxes in TYPED.items():
            self.go(view)
            self.fill(*boxes.values())
        self.browser.click("#order")

        def leave_and_return() -> None:
            self.browser.command("/url", url="about:blank")
            self.browser.command("/back")

        for act in (
            lambda: self.browser.click("#language"),
            lambda: self.browser.command("/refresh"),
            leave_and_return,
        ):
            act()
            self.assertEqual({view: {box: self.value(box) for box in boxes} for view, boxes in TYPED.items()}, TYPED)
            self.assertTrue(self.browser.evaluate("document.getElementById('order').checked"))

    def test_an_example_sets_typed_text_aside(self) -> None:
        self.open()
        for text in ("My first", "My second"):
            self.fill(text)
            self.browser.click("#example")
            self.browser.click("#example")
        self.browser.command("/refresh")
        for text in ("My second", "My first", "My second"):
            self.browser.click("#bring-back")
            self.assertEqual(self.value("text"), text)

    def test_a_change_of_language_keeps_the_result_and_survives_a_reload(self) -> None:
        self.open()
        self.enter("What is 24 - 9?")
        self.browser.click("#language")
        self.shows(".amount", "15")
        self.shows(".verdict h2", "答案", "置信度")
        self.browser.command("/refresh")
        self.shows(".actions button:first-child", "解题")

    def test_back_after_a_change_of_language_returns_to_the_view_before(self) -> None:
        self.open()
        self.go("compare")
        self.browser.click("#language")
        self.browser.command("/back")
        self.await_view("solve")
        self.browser.command("/refresh")
        self.shows(".actions button:first-child", "解题")
        self.browser.command("/forward")
        self.await_view("compare")
        self.shows(".actions button", "比较")
