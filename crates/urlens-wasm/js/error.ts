import type { Fault } from "./types.js";

/** Bad input, or a bad option. An argument of the wrong type is a `TypeError`. */
export class UrlensError extends Error implements Fault {
  override readonly name = "UrlensError";
  /** A stable name, such as `malformed-escape` or `invalid-option`. */
  readonly code: string;
  /** Where the fault starts in the input: UTF-16 code units of a string, or bytes of an array. */
  readonly start: number;
  /** Where it ends. Both are 0 when the fault is not in the input. */
  readonly end: number;
  /** What to do about it. */
  readonly hints: string[];

  constructor(fault: Fault) {
    super(fault.message);
    this.code = fault.code;
    this.start = fault.start;
    this.end = fault.end;
    this.hints = fault.hints;
  }

  /** `[start, end]`, so that `input.slice(...error.span)` is the faulty text. */
  get span(): [start: number, end: number] {
    return [this.start, this.end];
  }
}
