// The view that solves a word problem.

import { recall, remember } from "./drafts.js";
import { blame } from "./fault.js";
import { connect } from "./form.js";
import { drawSolution } from "./solution.js";
import { example, isExample } from "./words.js";

async function ask(call, { text }) {
  const solution = await call("solve", { text });
  return solution.error ? { error: blame("text", solution.error) } : solution;
}

/** An example sets the user's own text aside, and a button brings each such text back in turn. */
function offerExamples(box, tryOne, bringBack) {
  let [turn, aside] = [0, recall("aside", [])];
  const own = () => (box.value.trim() && !isExample(box.value) ? [box.value] : []);
  function put(text, rest) {
    remember("aside", (aside = rest));
    bringBack.hidden = !aside.length;
    box.value = text;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }
  tryOne.addEventListener("click", () => {
    put(example(turn++), [...own(), ...aside]);
    box.form.requestSubmit();
  });
  bringBack.addEventListener("click", () => {
    put(aside[0], [...aside.slice(1), ...own()]);
    box.focus();
  });
  bringBack.hidden = !aside.length;
}

export function start(view) {
  const box = view.querySelector("#text");
  box.addEventListener("keydown", (event) => {
    // An input method takes Enter to choose its characters; Safari says so only by the key code.
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    box.form.requestSubmit();
  });
  offerExamples(box, view.querySelector("#example"), view.querySelector("#bring-back"));
  return connect(view, ask, (solution, { text }) => drawSolution(text, solution));
}
