// The view that compares two expressions.

import * as tree from "./tree.js";
import { call, connect, fault, html, marked, part, typeset } from "./view.js";
import { word } from "./words.js";

/** An expression as it was typed, in postfix, and its canonical form. Either is missing if the server gives none. */
async function forms(expression) {
  const typed = await call("normalize", { expression, rules: "none", to: "postfix" });
  const canonical = await call("normalize", { expression });
  return { postfix: typed.expression, canonical: canonical.expression };
}

function complaint(error, request) {
  const text = request[error.field];
  const mark = (piece) => html("mark", {}, piece || " ");
  return fault(
    error,
    text && html("p", { class: "source" }, marked(text, "start" in error ? [error] : [], mark)),
    error.message && html("p", { class: "muted", lang: "en" }, error.message),
  );
}

function side(name, text, { postfix, canonical }) {
  return html(
    "div",
    {},
    part(word(name), postfix && tree.draw(tree.parse(postfix), text)),
    part(word("canonical"), html("p", { class: "canonical" }, canonical ? typeset(canonical) : word("noCanonical"))),
  );
}

function draw({ request, verdict, a, b }) {
  if (verdict.error) return [complaint(verdict.error, request)];
  return [
    html(
      "div",
      { class: verdict.equivalent ? "verdict" : "verdict unsure" },
      html("p", { id: "verdict", class: "headline" }, word(verdict.equivalent ? "equivalent" : "different")),
      html("p", { class: "muted" }, word(verdict.method)),
    ),
    html("div", { class: "columns" }, side("a", request.a, a), side("b", request.b, b)),
  ];
}

export function start(view) {
  const [a, b, order] = view.querySelectorAll("input");
  async function ask() {
    const request = { a: a.value, b: b.value, up_to_order: order.checked };
    const verdict = await call("equiv", request);
    if (verdict.error) return { request, verdict };
    return { request, verdict, a: await forms(request.a), b: await forms(request.b) };
  }
  return connect(view, ask, draw);
}
