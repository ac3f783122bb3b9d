// Node's `fetch` does not read files.

import { readFile } from "node:fs/promises";

import { configure } from "./files.js";

configure({ fetch: async (url) => new Response(await readFile(url)) });

export * from "./index.js";
