// Ties a view's form to the API, so that the result on screen is always that of the input on screen.

import { recall, remember } from "./drafts.js";
import { fault } from "./fault.js";
import { HAS_SERVER, post } from "./transport.js";
import { html } from "./view.js";
import { word } from "./words.js";

const [SLOW_SECONDS, PATIENCE_SECONDS] = [5, 30];

const property = (field) => (field.type === "checkbox" ? "checked" : "value");

/**
 * On submit, `ask(call, input)` gets a reply and `draw(reply, input)` gives its blocks, unless it has an `error`.
 * `input` holds the fields' values by id. Returns a function that draws the result again, as for another language.
 */
export function connect(view, ask, draw) {
  const [form, result] = [view.querySelector("form"), view.querySelector(".result")];
  const fields = [...form.querySelectorAll("textarea, input")];
  const boxes = fields.filter((field) => field.type !== "checkbox");
  let [blocks, cancel] = [() => [], () => {}];

  function show(next, faultyId) {
    blocks = next;
    result.replaceChildren(...blocks().filter(Boolean));
    for (const box of boxes) box.ariaInvalid = box.id === faultyId ? "true" : null;
  }

  const showWaiting = (name) => show(() => [html("p", { class: "working" }, word(name))]);

  function finish(reply, input) {
    cancel();
    if (!reply.error) return show(() => draw(reply, input));
    // The server cannot tell which box made a request too large.
    const longest = boxes.reduce((a, b) => (b.value.length > a.value.length ? b : a));
    const error = reply.error.code === "too_large" ? { ...reply.error, field: longest.id } : reply.error;
    show(() => [fault(error, input[error.field])], error.field);
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    cancel();
    const input = Object.fromEntries(fields.map((field) => [field.id, field[property(field)]]));
    // Not `required`, whose message is in the browser's language.
    const empty = boxes.find((box) => !box.value.trim());
    if (empty) {
      empty.focus();
      return finish({ error: { code: "empty_text", field: empty.id } }, input);
    }
    const request = new AbortController();
    const giveUp = () => finish({ error: { code: "hung", limit: PATIENCE_SECONDS } }, input);
    // Without a server, a long wait is for a download, which shows its own progress.
    const timers = HAS_SERVER
      ? [setTimeout(() => showWaiting("slow"), SLOW_SECONDS * 1000), setTimeout(giveUp, PATIENCE_SECONDS * 1000)]
      : [];
    cancel = () => {
      request.abort();
      timers.forEach(clearTimeout);
    };
    showWaiting("working");
    const reply = await ask((route, body) => post(route, body, request.signal), input);
    if (!request.signal.aborted) finish(reply, input);
  });

  form.addEventListener("input", ({ target }) => {
    remember(target.id, target[property(target)]);
    cancel();
    show(() => []);
  });

  for (const field of fields) field[property(field)] = recall(field.id, field[property(field)]);
  return () => result.replaceChildren(...blocks().filter(Boolean));
}
