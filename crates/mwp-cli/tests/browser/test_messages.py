"""Messages are in the page's language, name the box at fault, and give the limit.

The page reads causes and limits out of the server's messages, so these use the real server where they can.
"""

from page import MARKUP, PENCILS, VIEW, Page, server
from replies import FRUIT, TOTAL, error, solution

# The view, what its boxes hold, the box at fault, and a part of the message in English and in Chinese.
FAULTS = [
    ("solve", {"text": " "}, "text", "Type something", "请先填写"),
    ("solve", {"text": "a" * 4001}, "text", "4001 characters, and the limit is 4000", "4001 个字符，上限是 4000"),
    ("solve", {"text": "Tom has 3 " + "big " * 600}, "text", "words, and the limit is 512", "个词，上限是 512"),
    ("solve", {"text": "Tom has " + "3 cats, " * 41}, "text", "41 numbers, and the limit is 40", "41 个数，上限是 40"),
    ("solve", {"text": f"Tom has {'9' * 101} cats."}, "text", "100 digits", "100 位"),
    ("solve", {"text": "2024-01-02"}, "text", "like a date", "像是日期"),
    ("check", {"problem": "1 + 1", "work": ""}, "work", "Type something", "请先填写"),
    ("check", {"problem": "1 + 1", "work": "1=1 " * 2001}, "work", "2,000 calculations", "2,000 个"),
    ("compare", {"a": "1", "b": "2 * (3"}, "b", "no partner", "没有配对"),
    ("compare", {"a": "2 +", "b": "1"}, "a", "letter is missing", "缺少数或字母"),
    ("compare", {"a": "1", "b": "1/0"}, "b", "divides by zero", "除数不能为零"),
    ("compare", {"a": "9^9^9^9", "b": "1"}, "a", "8 million steps", "800 万步"),
    ("compare", {"a": "1", "b": "1" * 10100}, "b", "10000 digits", "10000 位"),
    ("compare", {"a": "1", "b": "一" * 350_000}, "b", "1048576 bytes", "1048576 字节"),
]
BOXES = {
    "text": ("Problem: ", "题目："),
    "work": ("Your working: ", "你的解答："),
    "a": ("First expression: ", "第一个表达式："),
    "b": ("Second expression: ", "第二个表达式："),
}


class Messages(Page):
    def message(self) -> str:
        (text,) = self.browser.texts(f"{VIEW} .fault > :first-child")
        return text

    def test_a_fault_names_its_box_and_its_limit_in_both_languages(self) -> None:
        for view, boxes, faulty, *causes in FAULTS:
            with self.subTest(causes[0]):
                self.open(f"?lang=en#{view}")
                for box, text in boxes.items():
                    self.paste(box, text)
                self.submit()
                self.await_result()
                self.assertEqual(self.browser.evaluate("document.querySelector('[aria-invalid=true]').id"), faulty)
                english = self.message()
                self.browser.click("#language")
                for message, name, cause in zip((english, self.message()), BOXES[faulty], causes, strict=True):
                    self.assertRegex(message, f"^{name}.*{cause}")
                self.assertNotRegex(self.visible(), "[a-z]")

    def test_the_place_of_a_fault_is_marked(self) -> None:
        self.open("?lang=en#compare", width=320)
        self.enter(MARKUP[:30], "1")
        self.shows(".source", MARKUP[:30])
        self.shows("img")
        self.enter("a", "2 * (3 + 4")
        self.shows(".source mark", "(")
        self.screenshot("fault")

    def test_a_doubt_in_unknown_words_is_still_in_the_language(self) -> None:
        self.open("?lang=zh")
        self.stub(solution(TOTAL, unsure=True, doubt="a new kind of doubt"))
        self.enter(FRUIT)
        self.shows(".doubt", "这不像解题器熟悉的题目。")

    def test_a_failing_server_is_not_blamed_on_a_box(self) -> None:
        self.open("?lang=zh")
        for reply, status, message in (
            (error("overloaded"), 503, "服务器繁忙，请稍后再试。"),
            (error("a_new_code"), 500, "服务器出错了，请再试一次。"),
            ({"detail": "a proxy's own"}, 502, "服务器出错了，请再试一次。"),
            ("<h1>Bad Gateway</h1>", 502, "无法连接服务器。"),
        ):
            self.stub(reply, status)
            self.enter(PENCILS)
            self.shows(".fault", message)

    def test_a_server_that_has_gone_is_reported(self) -> None:
        with server() as port:
            self.browser.open(f"http://127.0.0.1:{port}/?lang=en", 800, "light")
        self.enter(PENCILS)
        self.shows(".fault", "The server does not answer.")

    def test_a_hung_server_shows_work_and_then_a_message(self) -> None:
        self.open()
        self.browser.evaluate("void (window.fetch = () => new Promise(() => {}))")
        # The test keeps the page's clock: `timers[ms]()` is the passing of that time.
        self.browser.evaluate("void (window.timers = {}, window.setTimeout = (act, ms) => void (timers[ms] = act))")
        self.fill(PENCILS)
        self.submit()
        self.assertEqual(self.visible(), "Working on it…")
        self.browser.evaluate("timers[5000]()")
        self.assertIn("Still working", self.visible())
        self.browser.evaluate("timers[30000]()")
        self.assertEqual(self.visible(), "The server gave no answer in 30 seconds. Try again.")
