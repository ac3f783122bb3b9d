// Stands in for the page's transport.js: a worker answers, and a service worker keeps the page for use offline.

import { html } from "./view.js";
import { word } from "./words.js";

export const HAS_SERVER = false;

const SCRIPTS = ["worker.js", "offline.js"];
const rules = { createScriptURL: (name) => (SCRIPTS.includes(name) ? name : null) };
const policy = globalThis.trustedTypes?.createPolicy("scripts", rules) ?? rules;
const worker = new Worker(policy.createScriptURL("worker.js"), { type: "module" });

const [label, bar, amount] = [html("span", {}), html("progress", { "aria-labelledby": "state" }), html("span", {})];
label.id = "state";
document.querySelector("footer a").replaceWith(html("p", { id: "download" }, label, " ", amount, bar));

function show(state, { loaded = 0, total = 0 } = {}) {
  label.dataset.word = state;
  label.textContent = word(state);
  Object.assign(bar, { hidden: !total, max: total || 1, value: loaded });
  amount.textContent = total ? `${(loaded / 1e6).toFixed(1)} / ${(total / 1e6).toFixed(1)} MB` : "";
}

/** Without HTTPS there is no service worker, and the page works only online. */
const isPageKept = Promise.resolve(navigator.serviceWorker?.register(policy.createScriptURL("offline.js")))
  .then((registration) => registration && navigator.serviceWorker.ready)
  .then(Boolean, () => false);

const waiting = new Map();
let [count, isBroken] = [0, false];
const BROKEN = { error: { code: "cannot_run" } };

worker.addEventListener("message", async ({ data: { id, reply, progress, areKept } }) => {
  if (progress) return show("downloading", progress);
  if (!reply) return show(areKept && (await isPageKept) ? "worksOffline" : "needsNetwork");
  waiting.get(id)(reply);
  waiting.delete(id);
});

worker.addEventListener("error", () => {
  isBroken = true;
  waiting.forEach((resolve) => resolve(BROKEN));
  waiting.clear();
});

export function post(route, body) {
  if (isBroken) return Promise.resolve(BROKEN);
  worker.postMessage({ id: ++count, route, body });
  return new Promise((resolve) => waiting.set(count, resolve));
}

// After the page has chosen its language, whose model comes first.
addEventListener("load", () => {
  const languages = document.documentElement.lang === "en" ? ["en", "zh"] : ["zh", "en"];
  worker.postMessage({ keep: ["engine", ...(navigator.connection?.saveData ? [] : languages)] });
});
bar.hidden = true;
