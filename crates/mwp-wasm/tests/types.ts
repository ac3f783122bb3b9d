// Only compiled: what a TypeScript program may write, and what it may not.

import { MwpError, check, configure, solve } from "mwp";

configure({ fetch: (url) => fetch(url), onProgress: ({ loaded, total }) => console.log(loaded / total) });

const solution = await solve("What is 12 × 7?");
// @ts-expect-error There are no steps until an error is ruled out.
console.log(solution.steps);
if (solution.error === null) console.log(solution.steps.map((step) => step.explained.length));
else console.log(solution.error.code);

// @ts-expect-error The option is misspelt.
await check("1", 1, { tolerence: 1 }).catch((error) => error instanceof MwpError && error.field);
