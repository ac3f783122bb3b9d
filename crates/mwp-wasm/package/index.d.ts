/** An exact number in lowest terms, such as "62" or "-3/2". */
export type Exact = string;
export type Language = "en" | "zh";
export type Notation = "infix" | "prefix" | "postfix";

/** `start` and `end` count code points, as `[...text]` does. */
export interface Span {
  text: string;
  start: number;
  end: number;
}

export interface Quantity extends Span {
  value: Exact;
  kind: string;
  /** What equations compute with, if that is not the value. */
  written?: Exact;
}

export interface Step {
  left: Exact;
  op: string;
  right: Exact;
  result: Exact;
  unit: string | null;
  /** The bare arithmetic. */
  text: string;
  /** With units, and the reason for a rounding or a constant. */
  explained: string;
}

export interface Alternative {
  /** An exact number, a time, a ratio, "yes" or "no", words, or several of these joined by "; ". */
  answer: string;
  /** As people write it: "1.5", "25%", "$12.50". */
  display: string;
  equation: string;
  /** The estimated chance that the answer is right. */
  confidence: number;
}

interface Worked extends Alternative {
  unit: string | null;
  sentence: string;
  /** The equation over the quantities n1, n2, …, in postfix order. */
  postfix: string;
  steps: Step[];
}

/** The answer to one of the things asked. */
export interface Part extends Worked {
  question: string;
  kind: "number" | "time" | "ratio" | "yes_no" | "words";
  /** The answer with its unit. */
  amount: string;
  /** The equation with the numbers as the problem wrote them. */
  written: string;
}

export interface Solved extends Worked {
  /** The answer as a float, if it is one number. */
  value: number | null;
  template: string;
  /** Show an answer as certain only where this is false. */
  unsure: boolean;
  /** Why the confidence was lowered, if it was. */
  doubt?: string;
  parts: Part[];
  alternatives: Alternative[];
  language: Language | "und";
  quantities: Quantity[];
  error: null;
}

export interface Fault {
  /** A name that stays the same from release to release, such as "unanswerable" or "malformed". */
  code: string;
  message: string;
}

export interface Unsolved {
  answer: null;
  unsure: true;
  language: Language | "und";
  quantities: Quantity[];
  error: Fault;
}

/** Test `error`, or `answer`, to tell the two apart. */
export type Solution = Solved | Unsolved;

export interface Answer extends Span {
  value: Exact | null;
}

export interface Verdict {
  match: boolean;
  /** Where the given text has its answer. */
  given: Answer | null;
  expected: Answer;
  reason: Fault | null;
  /** With `work`: the first wrong calculation, and its true value. */
  slip?: Answer;
}

export interface WorkVerdict {
  /** The first wrong calculation, and its true value. */
  slip: Answer | null;
  result: Answer | null;
  /** Whether the result is the solver's, or null where that cannot be said for sure. */
  agrees: boolean | null;
  solution: Solution;
}

/** Give a string for a number that a float cannot hold. */
export type Literal = string | number | bigint;

export interface CheckOptions {
  tolerance?: Literal;
  relative_tolerance?: Literal;
  /** Accept any value rounded to this many decimal places or more. */
  places?: number;
  ignore_percent?: boolean;
  ignore_units?: boolean;
  /** Take only an answer that is boxed or announced. */
  marked_only?: boolean;
  /** Also fail if a calculation in the given text is wrong. */
  work?: boolean;
  /** Ignore what follows any of these. */
  stop?: string | string[];
}

/** Bad input, or with the code "not_loaded" a file that could not be fetched. Then the next call tries again. */
export class MwpError extends Error implements Fault {
  private constructor();
  code: string;
  /** The argument at fault, and its code points from `start` to `end`, where they are known. */
  field?: string;
  start?: number;
  end?: number;
}

/** Solves a problem. The first one in a language fetches that language's model. */
export function solve(text: string): Promise<Solution>;

/** Whether an answer, as a person or a language model wrote it, matches an expected one. It needs no model. */
export function check(given: Literal, expected: Literal | Literal[], options?: CheckOptions): Promise<Verdict>;

/** Checks a pupil's lines of working on a problem. */
export function checkWork(problem: string, work: string): Promise<WorkVerdict>;

/** Whether two expressions are the same function. It rejects with the code "undecided" where it cannot tell. */
export function equivalent(a: string, b: string, options?: { up_to_order?: boolean; from?: Notation }): Promise<boolean>;

/** An expression's normal form, by default the canonical one. */
export function normalize(expression: string, options?: { rules?: string; from?: Notation; to?: Notation }): Promise<string>;

/** Fetches a language's model before it is needed. */
export function load(language: Language): Promise<void>;

/** What the route of `mwp serve` replies to a body, errors included. It lets one client serve both. */
export function request(route: "solve" | "work" | "normalize" | "equiv" | "check", body: object): Promise<unknown>;

/** The WebAssembly module, or a language's model. */
export type FileName = "engine" | Language;

export interface Progress {
  file: FileName;
  loaded: number;
  total: number;
}

export interface Settings {
  /** Gets a file in your own way, as from a cache or another host. `url` is beside the package's scripts. */
  fetch?: (url: URL, file: FileName) => Promise<Response>;
  onProgress?: (progress: Progress) => void;
}

export function configure(settings: Settings): void;
