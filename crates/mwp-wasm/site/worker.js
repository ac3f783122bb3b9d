// Answers the page's requests off its thread, and keeps the large files in the browser's cache.

import { FACTS } from "./mwp/facts.js";
import { URLS } from "./mwp/files.js";
import { configure, request } from "./mwp/index.js";

const ALL = Object.keys(FACTS);
/** With the hash in it, so that an upgrade fetches only the files that changed. */
const address = (file) => `${URLS[file]()}?${FACTS[file].sha256}`;
// A private window, or a page without HTTPS, may have no cache.
const cache = Promise.resolve(globalThis.caches?.open(`mwp files ${location.pathname}`)).catch(() => undefined);
const find = async (file) => (await cache)?.match(address(file));

async function isWhole(file, blob) {
  if (!crypto.subtle) return true;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") === FACTS[file].sha256;
}

const downloads = new Map();

function reportProgress() {
  const sum = (field) => [...downloads.values()].reduce((sum, download) => sum + download[field], 0);
  postMessage({ progress: { loaded: sum("loaded"), total: sum("total") } });
}

async function download(file, progress) {
  const response = await fetch(address(file));
  const count = (part, out) => {
    progress.loaded += part.length;
    reportProgress();
    out.enqueue(part);
  };
  const blob = await new Response(response.body.pipeThrough(new TransformStream({ transform: count }))).blob();
  // A network's sign-in page, once kept, would spoil every later visit.
  if (!response.ok || !(await isWhole(file, blob))) throw new Error("the download is not this version's file");
  // With a full disk the file still serves this visit.
  await (await cache)?.put(address(file), new Response(blob)).catch(() => {});
  return blob;
}

async function reportRest() {
  const areKept = (await Promise.all(ALL.map(find))).every(Boolean);
  if (!downloads.size) postMessage({ areKept });
}

/** From the cache, or else by one download, however many ask. */
async function obtain(file) {
  const kept = await find(file);
  if (kept) return kept;
  if (!downloads.has(file)) {
    const progress = { loaded: 0, total: FACTS[file].bytes };
    progress.blob = download(file, progress).finally(() => {
      downloads.delete(file);
      reportRest();
    });
    downloads.set(file, progress);
  }
  return new Response(await downloads.get(file).blob);
}

async function keep(files) {
  const store = await cache;
  const outdated = (await store?.keys())?.filter(({ url }) => !ALL.map(address).includes(url)) ?? [];
  await Promise.all(outdated.map((key) => store.delete(key)));
  // Whoever needs a file that fails here asks again, and is told.
  for (const file of store ? files : []) await obtain(file).catch(() => {});
  await reportRest();
}

configure({ fetch: (_, file) => obtain(file) });

addEventListener("message", async ({ data }) => {
  if (data.keep) return keep(data.keep);
  const failure = ({ code }) => ({ error: { code: code === "not_loaded" ? code : "cannot_run" } });
  postMessage({ id: data.id, reply: await request(data.route, data.body).catch(failure) });
});
