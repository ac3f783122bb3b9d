// The view that compares two expressions.

import { connect } from "./form.js";
import * as tree from "./tree.js";
import { html, part, typeset } from "./view.js";
import { word } from "./words.js";

/** An expression in postfix as it was typed, and its canonical form or the reason that it has none. */
async function forms(call, expression) {
  const typed = await call("normalize", { expression, rules: "none", to: "postfix" });
  const canonical = await call("normalize", { expression });
  return { text: expression, postfix: typed.expression, canonical: canonical.expression, error: canonical.error };
}

async function ask(call, { a, b, order }) {
  const verdict = await call("equiv", { a, b, up_to_order: order });
  if (verdict.error && verdict.error.code !== "no_result") return verdict;
  const sides = { a: await forms(call, a), b: await forms(call, b) };
  if (!verdict.error) return { verdict, sides };
  // The server does not say which expression it could not compare, but that one has no canonical form either.
  const field = ["a", "b"].find((name) => sides[name].error?.code === "no_result");
  return { error: field ? { ...sides[field].error, field } : verdict.error };
}

function side(name, { text, postfix, canonical }) {
  return html(
    "div",
    {},
    part(word(name), postfix && tree.draw(tree.parse(postfix), text)),
    part(word("canonical"), html("p", { class: "canonical" }, canonical ? typeset(canonical) : word("noCanonical"))),
  );
}

/** The style and the headline of each verdict. */
const VERDICTS = { true: ["", "equivalent"], false: ["no", "different"], null: ["unchecked", "open"] };

function draw({ verdict, sides }) {
  const [style, headline] = VERDICTS[verdict.equivalent];
  return [
    html(
      "div",
      { class: `verdict ${style}` },
      html("p", { class: "headline long" }, word(headline)),
      html("p", { class: "muted" }, word(verdict.method)),
    ),
    html("div", { class: "columns" }, side("a", sides.a), side("b", sides.b)),
  ];
}

export const start = (view) => connect(view, ask, draw);
