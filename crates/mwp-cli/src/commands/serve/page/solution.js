// Draws a solution: its answers, the quantities that they use, and the way to them.

import { explain } from "./messages.js";
import * as tree from "./tree.js";
import { asDecimal, html, marked, part, typeset } from "./view.js";
import { word } from "./words.js";

const NEGLIGIBLE = 0.01;

/** Rounded down, so that only a certainty shows as 100%. */
const percent = (confidence) => (confidence < NEGLIGIBLE ? "<1%" : `${Math.floor(confidence * 100 + 1e-6)}%`);

/** A fraction or a decimal as a float, by which its two spellings can be matched. */
const approximate = (exact = "") => exact.split("/").map(Number).reduce((above, below) => above / below);

/** An answer may hold words, whose hyphens are no minus signs. */
const signed = (text) => text.replace(/^-/, "−");

/** What a sentence says, without its frame. */
const gist = (text) => text.replace(/^答：|[.。]$/g, "").toLowerCase();

function answer({ question, kind, answer: exact, display, amount, sentence, written }, { parts, language }) {
  const decimal = kind === "number" && display.includes("/") && !display.includes("%") && asDecimal(exact);
  return html(
    "div",
    { class: "answer", lang: language },
    parts.length > 1 && html("p", { class: "question" }, question),
    html(
      "p",
      { class: amount.length > 16 ? "headline long" : "headline" },
      html("span", { class: "amount" }, signed(amount)),
      decimal && html("small", {}, decimal),
    ),
    gist(sentence) !== gist(amount) && html("p", { class: "sentence" }, sentence),
    html("p", { class: "equation muted" }, typeset(written)),
  );
}

function verdict(solution) {
  const { parts, confidence, unsure, doubt } = solution;
  return html(
    "div",
    { class: unsure ? "verdict unsure" : "verdict" },
    unsure && html("p", { class: "warning" }, word("unsure")),
    doubt && html("p", { class: "doubt" }, explain({ code: "doubt", message: doubt })),
    html(
      "div",
      { class: "columns" },
      part(word(unsure ? "guess" : "answer"), ...parts.map((it) => answer(it, solution))),
      part(
        word("confidence"),
        html("p", { class: "share" }, percent(confidence)),
        html("progress", { value: confidence, "aria-hidden": "true" }),
      ),
    ),
  );
}

function reading(text, { quantities, postfix, language }) {
  const uses = quantities.map((_, index) => (postfix.split(/[ ;]/).includes(`n${index + 1}`) ? "used" : "unused"));
  // A bare calculation may name none of its numbers, and yet uses them all.
  if (!uses.includes("used")) return null;
  const mark = (written, index) => {
    const value = /\d/.test(written) ? "" : ` = ${quantities[index].value}`;
    return html("mark", { class: uses[index], "data-name": `n${index + 1}${value}` }, written);
  };
  const key = (use) => uses.includes(use) && html("mark", { class: use }, word(use));
  return part(
    word("quantities"),
    html("p", { class: "reading", lang: language }, marked(text, quantities, mark)),
    html("p", { class: "legend" }, key("used"), key("unused"), html("span", {}, word("names"))),
  );
}

/** The tree, with the text's own words at its leaves and each step's result at its operator. */
function figure({ postfix, steps, written }, quantities) {
  const root = tree.parse(postfix, (token, [left, right]) => {
    if (token.startsWith("n")) {
      const quantity = quantities[token.slice(1) - 1];
      const [label, value] = [quantity.written ?? quantity.text, quantity.written ?? quantity.value];
      return { label, note: token, kind: "quantity", value };
    }
    if (!left) return { label: typeset(token), value: token };
    const fits = (operand, child) => approximate(operand) === approximate(child.value);
    const op = token.replace("()", "");
    const step = steps.find((step) => step.op === op && fits(step.left, left) && fits(step.right, right));
    // A comparison's step is "9 < 15", and has no result to show.
    const result = step?.text.startsWith(op) || op === token ? step?.text.split(" = ")[1] : undefined;
    return { label: typeset(op), note: result && typeset(`= ${result}`), value: step?.result };
  });
  return tree.draw(root, written);
}

function working(one, { parts, quantities, language }) {
  const steps = one.steps.map(({ explained }) => html("li", {}, explained));
  const list = steps.length ? html("ol", { class: "steps", lang: language }, steps) : html("p", {}, word("stated"));
  return html(
    "div",
    {},
    parts.length > 1 && html("p", { class: "question", lang: language }, one.question),
    html("div", { class: "columns" }, part(word("steps"), list), part(word("tree"), figure(one, quantities))),
  );
}

function others({ alternatives, unsure }) {
  const line = ({ equation, display, confidence }) =>
    html("li", {}, html("span", {}, `${typeset(equation)} → ${signed(display)}`), html("small", {}, percent(confidence)));
  const lines = alternatives.filter(({ confidence }) => unsure || confidence >= NEGLIGIBLE).map(line);
  return lines.length > 0 && part(word("alternatives"), html("ul", { class: "alternatives" }, lines));
}

/** The blocks that show a solution to the problem `text`. */
export const drawSolution = (text, solution) => [
  verdict(solution),
  reading(text, solution),
  ...solution.parts.map((one) => working(one, solution)),
  others(solution),
];
