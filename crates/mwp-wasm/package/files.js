// Fetches the module and the models.

import { MwpError } from "./error.js";
import { FACTS } from "./facts.js";

// Spelt out, so that a bundler finds them.
export const URLS = {
  engine: () => new URL("./native_bg.wasm", import.meta.url),
  en: () => new URL("./en.mwp", import.meta.url),
  zh: () => new URL("./zh.mwp", import.meta.url),
};

const settings = { fetch: (url) => fetch(url), onProgress() {} };

export function configure({ fetch = settings.fetch, onProgress = settings.onProgress }) {
  Object.assign(settings, { fetch, onProgress });
}

async function download(file) {
  // The size is known from the build, since a server that compresses does not tell it.
  const [url, total] = [URLS[file](), FACTS[file].bytes];
  const response = await settings.fetch(url, file);
  if (!response.ok) throw new Error(`${url} has the status ${response.status}`);
  const [bytes, reader] = [new Uint8Array(total), response.body.getReader()];
  let loaded = 0;
  for (let part; !(part = await reader.read()).done && loaded <= total; ) {
    if (loaded + part.value.length <= total) bytes.set(part.value, loaded);
    loaded += part.value.length;
    settings.onProgress({ file, loaded: Math.min(loaded, total), total });
  }
  if (loaded !== total) throw new Error(`${url} is not this version's file of ${total} bytes`);
  return bytes;
}

export async function read(file) {
  try {
    return await download(file);
  } catch (cause) {
    throw new MwpError({ code: "not_loaded", message: `cannot load the file "${file}": ${cause.message}` }, { cause });
  }
}
