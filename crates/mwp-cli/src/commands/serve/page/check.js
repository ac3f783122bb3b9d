// The view that checks a pupil's working.

import { blame, fault } from "./fault.js";
import { connect } from "./form.js";
import { drawSolution } from "./solution.js";
import { asDecimal, html, marked, part, typeset } from "./view.js";
import { word } from "./words.js";

/** What would give the answer away stays folded until the pupil asks. */
const folded = (name, ...children) => html("details", { id: name }, html("summary", {}, word(name)), ...children);

/** A style, a headline and any remarks. Only a result that the solver confirms is praised. */
function judge({ slip, result, agrees }) {
  if (slip && agrees === null) return ["no", "slip", "slipAdvice"];
  if (slip) return ["no", "slip", "slipAdvice", agrees ? "agreesAnyway" : "differsToo"];
  if (agrees) return ["yes", "agrees"];
  if (agrees === false) return ["no", "differs", "differsAdvice"];
  return ["unchecked", "unchecked", result ? "uncheckedAdvice" : "noResultAdvice"];
}

function verdict(reply) {
  const [style, headline, ...remarks] = judge(reply);
  return html(
    "div",
    { class: `verdict ${style}` },
    html("p", { class: "headline long" }, word(headline)),
    remarks.map((remark) => html("p", {}, word(remark))),
  );
}

function lines(work, { slip, result }) {
  const mark = (text) => html("mark", {}, text);
  const value = slip?.value && html("p", { class: "value" }, typeset(slip.value), asDecimal(slip.value));
  return part(
    word("work"),
    html("p", { class: "lines" }, marked(work, slip ? [slip] : [], mark)),
    result && html("p", { class: "reached" }, word("yourResult"), result.text),
    !slip && html("p", { class: "muted" }, word("noSlip")),
    value && folded("showValue", value),
  );
}

function draw(reply, { problem, work }) {
  const { solution } = reply;
  const solver = solution.error
    ? fault(blame("problem", solution.error), problem)
    : folded("showSolution", ...drawSolution(problem, solution));
  return [verdict(reply), lines(work, reply), solver];
}

export const start = (view) => connect(view, (call, { problem, work }) => call("work", { problem, work }), draw);
