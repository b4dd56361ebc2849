/** What the module says in English, by its stable codes. In text, `backticks` mark code. */
export interface Translations {
  findings: Record<string, [meaning: string, fix: string]>;
  /** By code, else by the code's first word, else `other`. */
  errors: Record<string, string>;
  remedies: Record<string, [fault: string, fix: string]>;
  causes: Record<string, string>;
  signaturesEqual: string;
  rightSide: (side: string) => string;
}
