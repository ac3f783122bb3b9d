// Starts the views, and switches between them and between the languages.

import * as check from "./check.js";
import * as compare from "./compare.js";
import * as solve from "./solve.js";
import { isChinese, setChinese, word } from "./words.js";

const VIEWS = { solve, check, compare };
const view = (name) => document.getElementById(`${name}-view`);
const redraws = Object.entries(VIEWS).map(([name, { start }]) => start(view(name)));
const switcher = document.getElementById("language");
let chosenLanguage = new URLSearchParams(location.search).get("lang");

function speak(chinese) {
  setChinese(chinese);
  document.title = word("title");
  switcher.lang = chinese ? "en" : "zh-Hans";
  for (const node of document.querySelectorAll("[data-word]")) node.textContent = word(node.dataset.word);
  for (const redraw of redraws) redraw();
}

/** A chosen language is kept in the address, where a reload and a shared link find it. */
function keepLanguage() {
  if (chosenLanguage) history.replaceState(null, "", `?lang=${isChinese() ? "zh" : "en"}${location.hash}`);
}

function show() {
  const current = Object.keys(VIEWS).find((name) => location.hash === `#${name}`) ?? "solve";
  for (const link of document.querySelectorAll("nav a")) {
    const name = link.hash.slice(1);
    view(name).hidden = name !== current;
    link.setAttribute("aria-current", name === current ? "page" : "false");
  }
  view(current).querySelector("textarea, input").focus();
}

switcher.addEventListener("click", () => {
  chosenLanguage = isChinese() ? "en" : "zh";
  speak(chosenLanguage === "zh");
  keepLanguage();
});
// Not hashchange, which is silent when Back also leads to another language's address.
addEventListener("popstate", () => {
  keepLanguage();
  show();
});

speak((chosenLanguage ?? navigator.language).startsWith("zh"));
show();
