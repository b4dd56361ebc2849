// The npm package beside the engine's own functions. Run `npm run build` first.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { decode, encode } from "urlens";

function urls() {
  const folder = process.env.URLENS_CORPUS;
  if (folder) return readFileSync(join(folder, "urls-directory.txt"), "utf8").split("\n").filter(Boolean);
  console.log("URLENS_CORPUS is not set, so the URLs are generated.\n");
  return Array.from(
    { length: 40_000 },
    (_, n) => `https://www.site${n % 997}.example/articles/${n.toString(36)}?page=${n % 9}`,
  );
}

const repeated = (text, bytes) => text.repeat(Math.ceil(bytes / Buffer.byteLength(text)));
const [english, cjk] = ["It's a plain sentence, with commas & spaces. ", "東京の天気 서울 날씨 北京天气"];
const workloads = [
  ["real URLs", urls()],
  ["1 kB of English", [repeated(english, 1e3)]],
  ["1 MB of English", [repeated(english, 1e6)]],
  ["1 MB of CJK", [repeated(cjk, 1e6)]],
];

/** Nanoseconds a call. The contenders take turns, and each gets its median. */
function race(contenders, inputs) {
  const times = contenders.map(() => []);
  for (const end = performance.now() + 2000; performance.now() < end;) {
    contenders.forEach((convert, index) => {
      const start = performance.now();
      let [calls, sum] = [0, 0];
      // Reading a character makes the engine finish a string that it has built lazily.
      for (; performance.now() - start < 10; calls += inputs.length)
        for (const input of inputs) sum += convert(input).charCodeAt(0);
      if (sum > 0) times[index].push(((performance.now() - start) * 1e6) / calls);
    });
  }
  return times.map((all) => all.sort((a, b) => a - b)[all.length >> 1]);
}

const shown = (ns) =>
  ns < 1e3 ? `${ns.toFixed(0)} ns` : ns < 1e6 ? `${(ns / 1e3).toFixed(1)} µs` : `${(ns / 1e6).toFixed(2)} ms`;

console.log("| Workload | urlens | The engine | Ratio |\n|---|--:|--:|--:|");
for (const [verb, ours, engines] of [
  ["encode", encode, encodeURIComponent],
  ["decode", decode, decodeURIComponent],
]) {
  for (const [name, texts] of workloads) {
    // The two encoders differ on these alone.
    const plain = texts.map((text) => text.replace(/[!'()*]/g, "_"));
    const inputs = verb === "encode" ? plain : plain.map(encodeURIComponent);
    if (inputs.some((input) => ours(input) !== engines(input)))
      throw new Error(`the answers differ on ${name}`);
    const [own, peer] = race([ours, engines], inputs);
    console.log(`| ${verb} ${name} | ${shown(own)} | ${shown(peer)} | ${(peer / own).toFixed(1)}x |`);
  }
}
