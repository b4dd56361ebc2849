// The peer for the command line: what one would write in Node.js, with its writes batched.
import { writeFileSync } from "node:fs";
import process from "node:process";
import { createInterface } from "node:readline";

const convert = process.argv[2] === "encode" ? encodeURIComponent : decodeURIComponent;
let pending = "";

function flush() {
  writeFileSync(1, pending);
  pending = "";
}

createInterface({ input: process.stdin, crlfDelay: Infinity })
  .on("line", (line) => {
    pending += convert(line) + "\n";
    if (pending.length > 65536) flush();
  })
  .on("close", flush);
