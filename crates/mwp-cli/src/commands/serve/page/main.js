// Starts the views, and switches between them and between the languages.

import * as compare from "./compare.js";
import * as solve from "./solve.js";
import { isChinese, setChinese, word } from "./words.js";

const view = (name) => document.getElementById(`${name}-view`);
const redraws = [solve.start(view("solve")), compare.start(view("compare"))];
const switcher = document.getElementById("language");

function speak(chinese) {
  setChinese(chinese);
  document.title = word("title");
  switcher.lang = chinese ? "en" : "zh-Hans";
  for (const node of document.querySelectorAll("[data-word]")) node.textContent = word(node.dataset.word);
  for (const redraw of redraws) redraw();
}

function show() {
  const current = location.hash === "#compare" ? "compare" : "solve";
  for (const link of document.querySelectorAll("nav a")) {
    const name = link.hash.slice(1);
    view(name).hidden = name !== current;
    link.setAttribute("aria-current", name === current ? "page" : "false");
  }
  view(current).querySelector("textarea, input").focus();
}

// The language is kept in the address, where a reload and a shared link find it.
switcher.addEventListener("click", () => {
  speak(!isChinese());
  history.replaceState(null, "", `?lang=${isChinese() ? "zh" : "en"}${location.hash}`);
});
addEventListener("hashchange", show);

speak((new URLSearchParams(location.search).get("lang") ?? navigator.language).startsWith("zh"));
show();
