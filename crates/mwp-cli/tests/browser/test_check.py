"""The view that checks a pupil's working."""

from page import MARKUP, Page
from replies import FRUIT, TOTAL, solution

# A bare calculation needs no model, so the solver is sure of it.
PROBLEM = "What is 6 × 8 + 5?"
PRAISE = "Well done|agrees"


class Check(Page):
    def test_the_first_slip_is_marked_and_the_answer_waits_to_be_asked_for(self) -> None:
        self.open("?lang=en#check", width=320)
        work = "🍎 My working:\n6 x 8 = 46\n46 + 5 = 52"
        self.enter(PROBLEM, work)
        self.shows(".lines", work)
        self.shows(".lines mark", "6 x 8 = 46")
        self.assertNotRegex(self.visible(), f"48|53|{PRAISE}")
        self.screenshot("check-slip")
        self.browser.click("#showValue summary")
        self.assertIn("48", self.visible())
        self.assertNotIn("53", self.visible())
        self.browser.click("#showSolution summary")
        self.assertIn("53", self.visible())

    def test_any_right_route_is_right(self) -> None:
        self.open("?lang=zh#check", scheme="dark")
        self.enter(PROBLEM, "5 × 8 = 40\n40 + 8 + 5 = 53")
        self.shows(".result > .verdict", "真棒，你的结果和解题器的一致")
        self.shows(".lines mark")
        self.browser.click("#showSolution summary")
        self.screenshot("check-right-dark")

    def test_a_wrong_result_or_a_slip_is_not_praised(self) -> None:
        self.open("?lang=en#check")
        self.enter(PROBLEM, "6 + 8 + 5 = 19")
        self.shows(".result > .verdict .headline", "The solver gets a different result")
        self.shows(".reached", "Your result: 19")
        self.enter(PROBLEM, "6 x 8 = 46\n46 + 7 = 53")
        self.shows(".result > .verdict .headline", "Have another look at the marked calculation")
        self.assertNotIn("Well done", self.visible())

    def test_what_was_not_checked_is_neither_right_nor_wrong(self) -> None:
        self.open("?lang=en#check", width=320, scheme="dark")
        self.enter(PROBLEM, MARKUP)
        self.shows(".lines", MARKUP)
        self.shows(":is(img, script, b)")
        self.assertIn("No single result was found", self.visible())
        result = {"text": "13", "value": "13", "start": 8, "end": 10}
        self.stub({"slip": None, "result": result, "agrees": None, "solution": solution(TOTAL, unsure=True)})
        self.enter(FRUIT, "9 + 4 = 13")
        self.shows(".result > .verdict .headline", "Your result was not checked")
        self.assertNotRegex(self.visible(), f"{PRAISE}|different")
        self.browser.click("#showSolution summary")
        self.assertIn("Not sure", self.visible())
        self.screenshot("check-unchecked-dark")

    def test_a_slip_is_found_though_the_problem_has_no_answer(self) -> None:
        self.open("?lang=en#check")
        self.enter("What is 1/0?", "1.5 x 3 = 4")
        self.shows(".fault", "Problem: It divides by zero.")
        self.shows(".value", "9/2 =\u00a04.5")
        self.assertNotRegex(self.visible(), f"{PRAISE}|different")
