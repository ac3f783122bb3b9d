// The package's API. index.d.ts documents it.

import { MwpError } from "./error.js";
import { read } from "./files.js";
import start, { Engine } from "./native.js";

export { configure } from "./files.js";
export { MwpError };

const tasks = new Map();

/** Starts a task once. One that fails may be tried again. */
function once(name, task) {
  const forget = (error) => {
    tasks.delete(name);
    throw error;
  };
  if (!tasks.has(name)) tasks.set(name, task().catch(forget));
  return tasks.get(name);
}

const engine = () =>
  once("engine", async () => {
    await start({ module_or_path: await read("engine") });
    return Engine.empty();
  });

export async function load(language) {
  if (language !== "en" && language !== "zh") throw new TypeError('the languages are "en" and "zh"');
  await once(language, async () => {
    const [ready, bytes] = await Promise.all([engine(), read(language)]);
    try {
      ready.load(language, bytes);
    } catch (cause) {
      throw new MwpError({ code: "not_loaded", message: cause.message }, { cause });
    }
  });
}

/** The longest request, as on the server. The module's memory never shrinks. */
const MAX_BYTES = 1 << 20;

/** One character stands for each lone surrogate, so that spans stay true. JSON has no big integers, and no NaN. */
function plain(_, value) {
  if (typeof value === "string") return value.replace(/\p{Surrogate}/gu, "\ufffd");
  return typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value)) ? String(value) : value;
}

export async function request(route, body) {
  const json = JSON.stringify(body, plain);
  if (json.length > MAX_BYTES || new TextEncoder().encode(json).length > MAX_BYTES) {
    return { error: { code: "too_large", message: `the body is longer than ${MAX_BYTES} bytes` } };
  }
  const ready = await engine();
  const problem = { solve: body?.text, work: body?.problem }[route];
  const lacking = typeof problem === "string" && ready.lacks(problem);
  if (lacking) await load(lacking);
  return JSON.parse(ready.reply(route, json));
}

async function result(route, body) {
  const reply = await request(route, body);
  // A solution has its own error, beside a null answer.
  if (reply.error && !("answer" in reply)) throw new MwpError(reply.error);
  return reply;
}

export const solve = (text) => result("solve", { text });
export const check = (given, expected, options) => result("check", { ...options, given, expected });
export const checkWork = (problem, work) => result("work", { problem, work });

export async function normalize(expression, options) {
  return (await result("normalize", { ...options, expression })).expression;
}

export async function equivalent(a, b, options) {
  const verdict = await result("equiv", { ...options, a, b });
  if (verdict.equivalent !== null) return verdict.equivalent;
  throw new MwpError({ code: "undecided", message: "they are not shown to be equal, and no value tried tells them apart" });
}
