// What the views draw with. Text reaches the document only as text nodes and attribute values.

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

/** What follows a fraction to give it as a decimal: " = 4.5" or " ≈ 3.333". Nothing for other numbers. */
export function asDecimal(exact) {
  const [above, below] = exact.split("/").map(Number);
  const value = above / below;
  if (!value || !Number.isFinite(value)) return "";
  const short = Number(Math.abs(value) < 1 ? value.toPrecision(4) : value.toFixed(4));
  const isExact = short === value && Number.isSafeInteger(above) && Number.isSafeInteger(below);
  return ` ${isExact ? "=" : "≈"}\u00a0${typeset(String(short))}`;
}
