"""The view that solves a problem. `.ci/browser` runs these."""

from page import MARKUP, PAGES, PENCILS, Page
from replies import FRUIT, MORE, TOTAL, error, solution


class Solve(Page):
    def test_a_problem_is_solved_and_explained(self) -> None:
        self.open()
        self.enter_by_keyboard(PENCILS)
        self.shows(".amount", "15 pencils")
        self.shows(".reading mark.used", "24", "9")
        self.shows(".tree .label", "24", "9", "−")
        self.shows(".tree .note", "n1", "n2", "= 15")
        self.shows(".steps li", "24 pencils − 9 pencils = 15 pencils")
        self.assertRegex(self.browser.texts(".share")[0], r"^<?\d+%$")

    def test_the_examples_take_turns(self) -> None:
        self.open()
        for opening in ("Mia had 24", "A baker made 48"):
            self.browser.click("#example")
            self.await_result()
            self.assertTrue(self.browser.texts(".reading")[0].startswith(opening))
        self.browser.click("h1")
        self.screenshot("solve")

    def test_chinese_on_a_phone(self) -> None:
        self.open("?lang=zh", width=320)
        self.enter(PAGES)
        self.shows(".amount", "75页")
        self.shows(".sentence", "答：还剩75页。")
        self.shows(".reading mark.used", "120", "45")
        self.screenshot("phone")

    def test_a_fraction_keeps_its_form(self) -> None:
        self.open()
        self.enter("What is 2/8 + 3/8?")
        self.shows(".headline", "5/8 =\u00a00.625")
        self.shows(".equation", "2/8 + 3/8")
        self.shows(".sentence")
        self.shows("mark.unused")

    def test_an_unsure_answer_looks_unsure(self) -> None:
        self.open(width=320)
        self.stub(solution(TOTAL))
        self.enter(FRUIT)
        self.shows(".warning")
        sure = {name: self.style(".verdict", name) for name in ("backgroundColor", "borderStyle")}
        self.stub(solution(TOTAL, unsure=True, confidence=0.19, doubt="two questions got the same equation"))
        self.enter(FRUIT)
        self.assertTrue(self.visible().startswith("Not sure"))
        for name, value in sure.items():
            self.assertNotEqual(self.style(".verdict", name), value)
        amount, warning = (float(self.style(it, "fontSize").removesuffix("px")) for it in (".amount", ".warning"))
        self.assertLess(amount, warning)
        self.screenshot("unsure")
        self.browser.click("#language")
        self.shows(".doubt", "两个问题列出了相同的算式。")

    def test_a_text_with_no_answer_shows_the_reason_and_no_number(self) -> None:
        self.open()
        self.stub(solution(**error("unanswerable")))
        self.enter(FRUIT)
        self.assertEqual(
            self.visible(), "Problem: The facts do not settle the question: one is missing, or they clash."
        )

    def test_several_answers_stand_beside_their_questions(self) -> None:
        self.open(scheme="dark")
        self.stub(solution(TOTAL, MORE))
        self.enter(FRUIT)
        self.shows(".answer :is(.question, .amount)", TOTAL["question"], "13 fruits", MORE["question"], "yes")
        self.shows(".sentence", "He has 13 fruits.")
        self.shows(".steps", "9 apples + 4 pears = 13 fruits", "9 apples > 4 pears")
        self.screenshot("several-dark")

    def test_nonsense_is_not_listed_under_a_sure_answer(self) -> None:
        self.open()
        for unsure, shares in ((False, ["2%"]), (True, ["2%", "<1%"])):
            self.stub(solution(TOTAL, unsure=unsure))
            self.enter(FRUIT)
            self.shows(".alternatives small", *shares)

    def test_the_marks_are_explained_without_hovering(self) -> None:
        self.open()
        self.stub(solution(TOTAL))
        self.enter(FRUIT)
        self.shows(".reading .unused", "7")
        self.shows(".legend .used", "used")
        self.shows(".legend .unused", "not used")
        self.assertIn("n1, n2, … are their names in the tree.", self.visible())

    def test_a_wide_tree_opens_at_its_root(self) -> None:
        self.open(width=320, scheme="dark")
        self.enter("What is (1.5 + 2250) * (3 - 4) / 7 + 5^2 + 11 * 12 * 13 - 1000000000 / 6?")
        self.shows(".tree .operator .label", *"+−×÷^+××+÷−")
        self.assertIn("= 2251.5", self.browser.texts(".tree .operator .note"))
        self.browser.wait("document.querySelector('.tree').scrollLeft > 0")
        root = self.browser.evaluate("document.querySelector('.tree g:last-child').getBoundingClientRect().toJSON()")
        self.assertTrue(root["left"] >= 0 and root["right"] <= 320, root)
        self.screenshot("wide-dark")

    def test_markup_stays_text(self) -> None:
        self.open()
        # The emoji is one character, but two units of a JavaScript string.
        text = f"🍎 {MARKUP} {FRUIT}"
        reply = solution(TOTAL | dict.fromkeys(("question", "amount"), MARKUP), MORE | {"sentence": MARKUP})
        for quantity in reply["quantities"]:
            quantity |= {end: quantity[end] + len(text) - len(FRUIT) for end in ("start", "end")}
        self.stub(reply)
        self.enter(text)
        self.shows(".reading", text)
        self.shows(".reading > *", "7", "9", "4")
        self.shows(":is(img, script, b)")
        self.assertIsNone(self.browser.evaluate("window.ran"))

    def test_the_policy_stops_a_script_from_writing_markup(self) -> None:
        self.open()
        with self.assertRaisesRegex(RuntimeError, "TrustedHTML"):
            self.browser.evaluate("document.body.innerHTML = '<b>bold</b>'")
        self.browser.complaints()
