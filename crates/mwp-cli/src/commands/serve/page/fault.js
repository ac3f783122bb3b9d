// Draws an error: the box at fault, the reason, and the place if it is known.

import { explain, isAboutServer } from "./messages.js";
import { html } from "./view.js";
import { choose, word } from "./words.js";

/** The characters shown on either side of a fault, and of the fault itself. */
const CONTEXT = 40;

function excerpt(text, { start, end }) {
  const characters = [...text];
  const slice = (from, to) => characters.slice(from, Math.min(to, from + CONTEXT)).join("");
  const clipped = (from, to) => slice(from, to) + (to - from > CONTEXT ? "…" : "");
  const before = (start > CONTEXT ? "…" : "") + slice(Math.max(0, start - CONTEXT), start);
  const mark = html("mark", {}, clipped(start, end) || " ");
  return html("p", { class: "source" }, before, mark, clipped(end, characters.length));
}

/** `text` is what the box `error.field` holds. */
export function fault(error, text) {
  const box = error.field && html("strong", {}, word(error.field), choose([": ", "："]));
  const place = error.start !== undefined && excerpt(text, error);
  return html("div", { class: "fault", role: "alert" }, html("p", {}, box, explain(error)), place);
}

/** Lays the solver's error on the box that holds the problem, unless it is the server's own. */
export const blame = (field, error) => (isAboutServer(error) ? error : { ...error, field });
