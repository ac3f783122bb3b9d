"""The static site, from a plain file server and under a folder. SITE is the built site, and MWP the command."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from chromium import chromium, listening
from page import PAGES, PENCILS, Page

ROOT = Path(__file__).parents[3]
STATE = "document.getElementById('state')?.dataset.word"
SOLVE_ALL = """const [texts, done] = arguments;
import("./transport.js").then(({ post }) => Promise.all(texts.map((text) => post("solve", { text })))).then(done)"""


class Site(Page):
    def setUp(self):
        self.browser = self.enterContext(chromium())
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.site = shutil.copytree(os.environ["SITE"], self.folder / "maths")

    def tearDown(self):
        self.assertEqual([line for line in self.browser.complaints() if "Failed to load resource" not in line], [])

    def serving(self, port=0):
        command = [sys.executable, "-u", "-m", "http.server", "--bind", "127.0.0.1", "-d", self.folder, str(port)]
        return listening(command, r"port (\d+)")

    def visit(self, address="maths/?lang=en", state="worksOffline"):
        self.open(address, width=380)
        self.browser.wait(f"{STATE} === '{state}'")

    def answers(self, text, answer):
        self.enter(text)
        self.assertIn(answer, self.visible())

    def test_after_one_visit_it_installs_and_solves_as_the_command_does_with_the_network_off(self):
        with self.serving() as self.port:
            self.visit()
            self.assertEqual(self.browser.devtools("Page.getInstallabilityErrors")["installabilityErrors"], [])
        self.browser.devtools("Network.clearBrowserCache")
        self.visit("maths/index.html?lang=en#solve")
        self.answers(PAGES, "75页")
        self.answers(PENCILS, "She has 15 pencils left.")
        self.assertFalse(self.browser.evaluate("document.querySelector('#download progress').checkVisibility()"))
        self.screenshot("site")
        self.go("compare")
        self.enter("a + a", "2a")
        self.shows(".headline", "Equivalent")

        self.browser.command("/timeouts", script=170_000)
        for language in ("en", "zh"):
            path = ROOT / f"datasets/practice/{language}.jsonl"
            printed = subprocess.check_output([os.environ["MWP"], "solve", "--input", path, "--json"])
            texts = [json.loads(line)["text"] for line in path.read_bytes().splitlines()]
            found = self.browser.command("/execute/async", script=SOLVE_ALL, args=[texts])
            self.assertEqual([it["answer"] for it in found], [json.loads(it)["answer"] for it in printed.splitlines()])

    def test_a_download_shows_its_progress_and_holds_up_nothing_else(self):
        self.browser.devtools("Network.enable")
        slow = {"offline": False, "latency": 0, "downloadThroughput": 3e6, "uploadThroughput": -1}
        self.browser.devtools("Network.emulateNetworkConditions", **slow)
        with self.serving() as self.port:
            self.visit("maths/?lang=zh", "downloading")
            self.browser.wait("document.querySelector('#download progress').position > 0")
            self.assertRegex(self.browser.texts("#download")[0], r"^正在下载解题器…… [\d.]+ / [\d.]+ MB$")
            self.answers("What is 12 × 7?", "84")

    def test_a_wrong_download_is_reported_and_not_kept(self):
        model = self.site / "mwp/en.mwp"
        whole = model.read_bytes()
        model.write_bytes(bytes(len(whole)))
        with self.serving() as self.port:
            self.visit(state="needsNetwork")
            self.answers(PENCILS, "could not be downloaded")
            model.write_bytes(whole)
            self.answers(PENCILS, "15 pencils")
            self.browser.wait(f"{STATE} === 'worksOffline'")


if __name__ == "__main__":
    unittest.main()
