// Draws an expression as a tree.

import { html, svg, typeset } from "./view.js";
import { word } from "./words.js";

const MAX_NODES = 199;
const MAX_LABEL = 16;
const [HEIGHT, LEVEL, GAP] = [44, 68, 12];

/**
 * The root of the tree that a postfix text spells, or null if it is too large to draw.
 * `describe(token, children)` gives a node's own fields: a `label`, and perhaps a `note` and a `kind`.
 */
export function parse(postfix, describe = (token) => ({ label: typeset(token) })) {
  const [tokens, stack] = [postfix.split(" "), []];
  if (tokens.length > MAX_NODES) return null;
  for (const token of tokens) {
    const children = /^[-+*/^]$|\(\)$/.test(token) ? stack.splice(-2) : [];
    stack.push({ kind: children.length ? "operator" : "leaf", children, ...describe(token, children) });
  }
  return stack[0];
}

function clip(text = "") {
  const characters = [...text];
  return characters.length > MAX_LABEL ? `${characters.slice(0, MAX_LABEL - 1).join("")}…` : text;
}

/** In widths of a digit. A Chinese character takes nearly two. */
const breadth = (text) => [...text].reduce((sum, character) => sum + (character > "\u2e7f" ? 1.7 : 1), 0);

/** Gives each subtree a strip of its own, so that nothing overlaps. */
function measure(node) {
  const children = node.children.map(measure);
  const [label, note] = [clip(node.label), clip(node.note)];
  const width = Math.max(HEIGHT, 18 + Math.max(10 * breadth(label), 7.5 * breadth(note)));
  const below = children.reduce((sum, child) => sum + child.strip, 0);
  const levels = 1 + Math.max(0, ...children.map((child) => child.levels));
  return { kind: node.kind, label, note, children, width, below, strip: Math.max(width + GAP, below), levels };
}

/** Adds the shapes of a subtree whose strip begins at `left`, and returns the middle of its root. */
function place(node, left, top, shapes) {
  let next = left + (node.strip - node.below) / 2;
  const middles = node.children.map((child) => place(child, (next += child.strip) - child.strip, top + LEVEL, shapes));
  const [wanted, margin] = [middles.length ? (middles[0] + middles[1]) / 2 : left, (node.width + GAP) / 2];
  const x = Math.min(Math.max(wanted, left + margin), left + node.strip - margin);
  shapes.push(
    ...middles.map((middle) => svg("line", { x1: x, y1: top + HEIGHT, x2: middle, y2: top + LEVEL })),
    svg(
      "g",
      { class: node.kind },
      svg("rect", { x: x - node.width / 2, y: top, width: node.width, height: HEIGHT, rx: 9 }),
      svg("text", { x, y: top + (node.note ? 20 : 28), class: "label" }, node.label),
      node.note && svg("text", { x, y: top + 36, class: "note" }, node.note),
    ),
  );
  return x;
}

/** A figure of the tree, which a screen reader reads as `description`. */
export function draw(root, description) {
  if (!root) return html("p", { class: "muted" }, word("treeTooLarge"));
  const [tree, shapes] = [measure(root), []];
  const middle = place(tree, 0, 1, shapes);
  const viewBox = `0 0 ${tree.strip} ${(tree.levels - 1) * LEVEL + HEIGHT + 2}`;
  const picture = svg("svg", { width: tree.strip, viewBox, role: "img", "aria-label": description }, shapes);
  // A wide tree shrinks while it stays legible, and then scrolls.
  picture.style.minWidth = `${0.65 * tree.strip}px`;
  const frame = html("div", { class: "tree" }, picture);
  // It opens at its root. The frame has no width until it is shown.
  new ResizeObserver(() => {
    frame.scrollLeft = (middle / tree.strip) * frame.scrollWidth - frame.clientWidth / 2;
  }).observe(frame);
  return frame;
}
