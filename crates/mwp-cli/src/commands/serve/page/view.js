// What both views share. Text reaches the document only as text nodes and attribute values.

import { errorWords } from "./words.js";

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat().filter(Boolean));
  return node;
}

export const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const part = (title, ...children) => html("section", {}, html("h2", {}, title), ...children);

/** An expression or an operator with the signs of a schoolbook. The slash of a fraction stays. */
export const typeset = (text) =>
  text.replaceAll("*", "×").replaceAll("-", "−").replace(/(^| )\/( |$)/g, "$1÷$2").replace(/\bpi\b/g, "π");

/** The pieces of a text, with each span wrapped by `mark`. Spans count characters, which string indices do not. */
export function marked(text, spans, mark) {
  const characters = [...text];
  const slice = (start, end) => characters.slice(start, end).join("");
  const pieces = spans.flatMap(({ start, end }, index) => [
    slice(spans[index - 1]?.end ?? 0, start),
    mark(slice(start, end), index),
  ]);
  return [...pieces, slice(spans.at(-1)?.end ?? 0)];
}

/** The API's reply. Any failure comes as its `error`. */
export async function call(route, request) {
  try {
    const options = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(request) };
    return await (await fetch(`api/${route}`, options)).json();
  } catch {
    return { error: { code: "unreachable" } };
  }
}

export const fault = (error, ...details) =>
  html("div", { class: "fault", role: "alert" }, html("p", {}, errorWords(error.code)), ...details);

/** Makes a view's form `ask` the server and `draw` the reply. Returns a function that draws it again. */
export function connect(view, ask, draw) {
  const result = view.querySelector(".result");
  let [latest, reply] = [0, null];
  const redraw = () => reply && result.replaceChildren(...draw(reply).filter(Boolean));
  view.querySelector("form").addEventListener("submit", async (event) => {
    event.preventDefault();
    const turn = ++latest;
    result.setAttribute("aria-busy", "true");
    const received = await ask();
    // A slow reply must not replace a newer one.
    if (turn !== latest) return;
    reply = received;
    redraw();
    result.removeAttribute("aria-busy");
  });
  return redraw;
}
