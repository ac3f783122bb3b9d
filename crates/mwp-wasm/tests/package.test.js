// Runs in a new project that has installed the packed package. MWP is the command, and ROOT the repository.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { MwpError, check, checkWork, configure, equivalent, load, normalize, request, solve } from "mwp";

const PAGES = "一本书有120页，小明看了45页，还剩多少页？";
const lines = (text) => text.trim().split("\n").map((line) => JSON.parse(line));
const fromDisk = async (url) => new Response(await readFile(url));

test("only what a call needs is fetched, once, and a failed fetch is tried again", async () => {
  const [fetched, progress] = [[], {}];
  let reply = () => new Response("Sign in to this network");
  const fetch = async (url, file) => (fetched.push(file), file === "zh" ? reply(url) : fromDisk(url));
  configure({ fetch, onProgress: ({ file, loaded, total }) => (progress[file] = loaded / total) });
  assert.equal((await solve("What is 12 × 7?")).answer, "84");
  assert.equal((await solve("Hello")).error.code, "no_quantities");
  assert.deepEqual(fetched, ["engine"]);

  await assert.rejects(solve(PAGES), { name: "MwpError", code: "not_loaded" });
  reply = async (url) => new Response((await readFile(url)).fill(0, 1_000_000, 1_000_100));
  await assert.rejects(solve(PAGES), { code: "not_loaded", message: /damaged/ });
  reply = fromDisk;
  const solutions = await Promise.all([solve(PAGES), solve(PAGES), load("zh")]);
  assert.equal(solutions[1].sentence, "答：还剩75页。");
  assert.deepEqual(fetched, ["engine", "zh", "zh", "zh"]);
  assert.deepEqual(progress, { engine: 1, zh: 1 });
});

for (const language of ["en", "zh"]) {
  test(`the practice problems in ${language} get what the command gives`, async () => {
    const path = `${process.env.ROOT}/datasets/practice/${language}.jsonl`;
    const printed = execFileSync(process.env.MWP, ["solve", "--input", path, "--json"], { maxBuffer: 1 << 26 });
    const expected = lines(printed.toString());
    const problems = lines(await readFile(path, "utf8"));
    assert.equal(problems.length, expected.length);
    for (const [index, { text }] of problems.entries()) {
      const [found, wanted] = [await solve(text), expected[index]];
      for (const name of ["answer", "equation", "sentence", "steps", "unsure", "error"]) {
        assert.deepEqual(found[name], wanted[name], text);
      }
      // Logarithms differ in their last bit between platforms.
      assert.ok(Math.abs(found.confidence - wanted.confidence) < 2e-4, text);
    }
  });
}

test("expressions are compared and normalized", async () => {
  assert.equal(await equivalent("(a + b) * c", "c*b + a*c"), true);
  assert.equal(await equivalent("(a + b) * c", "c*b + a*c", { up_to_order: true }), false);
  assert.equal(await normalize("n3*n2 + n1*n3", { to: "prefix" }), "* + n1 n2 n3");
  await assert.rejects(equivalent("1", "2 * (3 + 4"), { code: "malformed", field: "b", start: 4, end: 5 });
  await assert.rejects(equivalent("max(a, b) + min(a, b)", "a + b"), { code: "undecided" });
});

test("answers and workings are checked", async () => {
  assert.equal((await check(String.raw`So \boxed{1\frac{1}{2}}.`, 1.5)).match, true);
  assert.equal((await check("45%", 45)).reason.code, "percent");
  assert.equal((await check("45%", ["44", 45], { ignore_percent: true })).match, true);
  assert.equal((await check(2n ** 70n, "2^70")).match, true);
  const { slip, agrees } = await checkWork(PAGES, "120 - 45 = 85");
  assert.deepEqual([slip.value, agrees], ["75", false]);
});

test("the checker's cases hold with 32-bit words too", async () => {
  for (const name of ["answers", "whole-answers"]) {
    for (const row of lines(await readFile(`${process.env.ROOT}/datasets/cases/${name}.jsonl`, "utf8"))) {
      const verdict = await request("check", { given: row.given, expected: row.expected });
      assert.equal(verdict.match ?? false, row.match, row.given);
    }
  }
});

test("bad input is refused, and the module goes on", async () => {
  for (const call of [() => solve(null), () => check("1", "1", { tolerence: 1 }), () => solve("1".repeat(2 ** 21))]) {
    await assert.rejects(call, MwpError);
  }
  await assert.rejects(load("fr"), TypeError);
  assert.equal((await request("constructor", {})).error.code, "bad_request");
  assert.equal((await solve("1 ".repeat(3000))).error.code, "too_long");
  for (const text of ["(".repeat(9000) + "1", "9^9^9^9", "2^4294967297", String.raw`\sqrt{`.repeat(3000)]) {
    assert.equal((await check(text, "2")).match, false);
    await normalize(text).catch((error) => assert.ok(error instanceof MwpError, error));
  }
  assert.equal((await solve(`\ud83d ${PAGES}`)).quantities.at(-1).text, "45");
});
