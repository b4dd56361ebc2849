// What the page asks of the module, and gets back. The other side is `src/page` in urlens-wasm.

import type * as Core from "../../../crates/urlens-wasm/js/types.js";

export type * from "../../../crates/urlens-wasm/js/types.js";

export interface Conversion {
  direction: "encode" | "decode";
  scope: "value" | "url";
  dialect: string;
  answer: Core.Outcome;
  strict: Core.Outcome | null;
  fullyDecoded: string | null;
  detection: { charset: string | null; candidates?: Candidate[] } | null;
  notices: ("encoded-again" | "character-lost" | "delimiters-encoded" | "still-encoded" | "plus-kept")[];
}

export interface Candidate extends Core.Span {
  charset: string;
  text: string;
  confidence: number;
}

export interface Cell {
  written: string;
  /** In hex. Absent for a character of a password. */
  bytes?: string;
  /** Absent for bytes that are no character. */
  about?: Core.Character;
}

export interface Piece {
  role: Core.Part["role"] | "name" | "delimiter";
  charset: string;
  cells: Cell[];
}

export interface Inspection {
  explanation: Core.Explanation;
  picture: { pieces: Piece[]; isCut: boolean };
  parameters: {
    rows: { name: string; value: string | null; exact: string; charset: string | null }[];
    isCut: boolean;
  };
}

export interface Comparison {
  op: "encode" | "decode" | "query";
  groups: {
    dialects: string[];
    runs: [text: string, differs: boolean][];
    isCut: boolean;
    error: Core.Fault | null;
  }[];
}

export interface Grid {
  columns: Core.Character[];
  isCut: boolean;
  rows: [dialect: string, cells: (string | null)[]][];
}

export interface Answers {
  convert: Conversion;
  inspect: Inspection;
  "edit-parameter": string;
  compare: Comparison;
  grid: Grid;
  why: Core.Verdict;
  "sign-diff": Core.SignatureComparison;
  dialects: Core.Dialect[];
  charsets: string[];
}

export type Name = keyof Answers;

export interface Question<Names extends Name = Name> {
  /** Each is called with the same arguments, and with its own options. */
  calls: Record<Names, Record<string, string | number | undefined>>;
  input: string;
  second?: string;
}

export type Reply<Names extends Name = Name> =
  { answers: Pick<Answers, Names>; error?: undefined } | { answers?: undefined; error: Core.Fault };

/** The first message. Both are in base64. */
export interface Modules {
  unpacker: string;
  core: string;
}

export function trouble(error: unknown): Core.Fault {
  return { code: "engine", message: String(error), start: 0, end: 0, hints: [] };
}
