// The view that solves a word problem.

import * as tree from "./tree.js";
import { call, connect, fault, html, marked, part, typeset } from "./view.js";
import { example, word } from "./words.js";

/** Rounded down, so that only a certainty shows as 100%. */
const percent = (confidence) => (confidence < 0.01 ? "<1%" : `${Math.floor(confidence * 100 + 1e-6)}%`);

/** A fraction or a decimal as a float, by which its two spellings can be matched. */
const approximate = (exact = "") => exact.split("/").map(Number).reduce((above, below) => above / below);

function answer({ display, value, equation, confidence, unsure, doubt }) {
  const isRounded = display.includes("/") && value !== null;
  const about = isRounded && html("small", {}, ` ≈\u00a0${typeset(Math.abs(value) < 1 ? value.toPrecision(4) : value.toFixed(4))}`);
  const size = display.length > 10 ? "headline long" : "headline";
  return html(
    "div",
    { class: unsure ? "columns verdict unsure" : "columns verdict" },
    part(
      word("answer"),
      html("p", { class: size }, html("span", { id: "answer" }, typeset(display)), about),
      html("p", { id: "equation" }, typeset(equation)),
    ),
    part(
      word("confidence"),
      html("p", { id: "confidence", class: "share" }, percent(confidence)),
      html("progress", { value: confidence, "aria-hidden": "true" }),
      unsure && html("p", { class: "warning" }, word(doubt ? "doubt" : "unsure")),
    ),
  );
}

function reading(text, { quantities, postfix, language }) {
  const mark = (written, index) => {
    const name = `n${index + 1}`;
    const isUsed = postfix?.split(/[ ;]/).includes(name);
    const title = `${name} = ${quantities[index].value}${isUsed ? "" : `, ${word("unused")}`}`;
    return html("mark", { class: isUsed ? "used" : "unused", "data-name": name, title }, written);
  };
  return part(word("quantities"), html("p", { id: "reading", lang: language }, marked(text, quantities, mark)));
}

/** The tree, with the text's own words at its leaves and each step's result at its operator. */
function figure({ postfix, steps, equation }, quantities) {
  const root = tree.parse(postfix, (token, [left, right]) => {
    if (token.startsWith("n")) {
      const { text, value, written } = quantities[token.slice(1) - 1];
      return { label: written ?? text, note: token, kind: "quantity", value: written ?? value };
    }
    if (!left) return { label: typeset(token), value: token };
    const fits = (operand, child) => approximate(operand) === approximate(child.value);
    const op = token.replace("()", "");
    const step = steps.find((step) => step.op === op && fits(step.left, left) && fits(step.right, right));
    // A comparison's step is "9 < 15", and has no result to show.
    const result = step?.text.startsWith(op) || op === token ? step?.text.split(" = ")[1] : undefined;
    return { label: typeset(op), note: result && typeset(`= ${result}`), value: step?.result };
  });
  return part(word("tree"), tree.draw(root, equation));
}

function working({ steps, alternatives }) {
  const step = ({ text }) => html("li", {}, typeset(text));
  const alternative = ({ equation, display, confidence }) =>
    html("li", {}, html("span", {}, typeset(`${equation} = ${display}`)), html("small", {}, percent(confidence)));
  return html(
    "div",
    {},
    part(word("steps"), steps.length ? html("ol", { id: "steps" }, steps.map(step)) : html("p", {}, word("stated"))),
    alternatives.length > 0 &&
      part(word("alternatives"), html("ul", { id: "alternatives" }, alternatives.map(alternative))),
  );
}

function draw({ text, report }) {
  if (report.error) return [fault(report.error), report.quantities?.length > 0 && reading(text, report)];
  const trees = html("div", {}, report.parts.map((part) => figure(part, report.quantities)));
  return [answer(report), reading(text, report), html("div", { class: "columns" }, trees, working(report))];
}

export function start(view) {
  const field = view.querySelector("#text");
  field.addEventListener("keydown", (event) => {
    // An input method takes Enter to choose its characters; Safari says so only by the key code.
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    field.form.requestSubmit();
  });
  let examples = 0;
  view.querySelector("#example").addEventListener("click", () => {
    field.value = example(examples++);
    field.form.requestSubmit();
  });
  const ask = async (text = field.value) => ({ text, report: await call("solve", { text }) });
  return connect(view, ask, draw);
}
