// The answers of real runtimes, from testdata, as rows that `replay.mjs` takes.

import { readFileSync } from "node:fs";

const FILES = [
  "decoders",
  "sampled",
  "query-parsers",
  "sampled-queries",
  "sampled-escapes",
  "charsets",
  "sampled-charsets",
];

function lines(name) {
  return readFileSync(new URL(`../../../testdata/reference/${name}`, import.meta.url), "utf8")
    .trimEnd()
    .split("\n");
}

/** The table states a rule for each encoder, which is tried on every printable character. */
function encoderRows() {
  return lines("encoders.tsv")
    .slice(1)
    .flatMap((line) => {
      const [dialect, , , bare, space, hexCase] = line.split("\t");
      return Array.from({ length: 95 }, (_, index) => {
        const character = String.fromCharCode(32 + index);
        const hex = (32 + index).toString(16);
        const escape = character === " " ? space : `%${hexCase === "lower" ? hex : hex.toUpperCase()}`;
        const written = /[a-z0-9]/i.test(character) || bare.includes(character) ? character : escape;
        return { op: "encode", dialect, input: `a${character}b`, output: `a${written}b` };
      });
    });
}

export function recordings() {
  const rows = FILES.flatMap((name) => lines(`${name}.jsonl`).map((line) => JSON.parse(line)));
  return [...encoderRows(), ...rows.filter((row) => row.op !== "nkf")];
}
