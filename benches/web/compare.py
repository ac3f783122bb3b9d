"""Times the static site in headless Chromium beside the command, on the practice problems, one at a time.

Example:
    python3 benches/web/compare.py target/release/mwp target/web/site
"""

import json
import sys
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
sys.path += [str(ROOT / "benches/pytorch"), str(ROOT / "crates/mwp-cli/tests/browser")]

from chromium import chromium, listening  # noqa: E402
from sides import TURN, ask, started  # noqa: E402

TIMED = """const [texts, done] = arguments;
import("./transport.js").then(async ({ post }) => {
  const start = performance.now();
  for (const text of texts) await post("solve", { text });
  done((performance.now() - start) / 1000);
})"""


def main(binary: str, site: str) -> None:
    server = [sys.executable, "-u", "-m", "http.server", "--bind", "127.0.0.1", "-d", site, "0"]
    solve = [binary, "solve", "--input", "-", "--format", "jsonl", "--json", "--threads", 1]
    with listening(server, r"port (\d+)") as port, chromium() as browser, started(*solve) as command:
        browser.open(f"http://127.0.0.1:{port}/", 800, "light")
        browser.wait("document.getElementById('state')?.dataset.word === 'worksOffline'")

        def turn(texts: list[str]) -> tuple[float, float]:
            start = time.perf_counter()
            for text in texts:
                ask(command, [text])
            return time.perf_counter() - start, browser.command("/execute/async", script=TIMED, args=[texts])

        print("| Language | The command, ms | Chromium, ms | Ratio |\n|---|--:|--:|--:|")
        for language in ("en", "zh"):
            lines = (ROOT / f"datasets/practice/{language}.jsonl").read_bytes().splitlines()
            texts = [json.loads(line)["text"] for line in lines]
            turn(texts[:TURN])
            turns = [turn(texts[start : start + TURN]) for start in range(0, len(texts), TURN)]
            native, web = (1e3 * sum(side) / len(texts) for side in zip(*turns, strict=True))
            print(f"| {language} | {native:.1f} | {web:.1f} | {web / native:.1f} |")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
