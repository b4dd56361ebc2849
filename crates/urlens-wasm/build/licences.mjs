// The notices that must go wherever the compiled code goes.

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fail, output, ROOT, TARGET } from "./tools.mjs";

/** The licences of all that is compiled into these crates, each text once, and then `more`. */
export function licences(env, crates, more = []) {
  const cargo = (...args) =>
    output("cargo", [...args, "--locked"], env) ?? fail(`\`cargo ${args[0]}\` failed`);
  const roots = crates.flatMap((crate) => ["-p", crate]);
  const linked = cargo(
    "tree",
    ...roots,
    "--target",
    TARGET,
    "-e",
    "normal,no-proc-macro",
    "--prefix",
    "none",
  ).split("\n");
  const { packages } = JSON.parse(cargo("metadata", "--format-version=1", "--filter-platform", TARGET));
  const users = new Map();
  for (const { name, version, source, license, manifest_path } of packages) {
    if (!source || !linked.some((line) => line.startsWith(`${name} v${version}`))) continue;
    const files = readdirSync(dirname(manifest_path)).filter((file) => /^licen[cs]e/i.test(file));
    // Where there is a choice, MIT is taken.
    const chosen = files.filter((file) => !/apache/i.test(file) || !license.includes("MIT"));
    const texts = chosen.map((file) => readFileSync(join(dirname(manifest_path), file), "utf8").trim());
    for (const text of texts.length > 0 ? texts : [license])
      users.set(text, [...(users.get(text) ?? []), name]);
  }
  const own = (path) => readFileSync(join(ROOT, path), "utf8");
  const sections = [
    ["urlens (MIT, or Apache-2.0 if you prefer)", own("LICENSE-MIT")],
    ["The tables of charset detection", own("crates/urlens/src/charset/detect/tables/NOTICE")],
    ...[...users].map(([text, names]) => [names.join(", "), text]),
    ...more,
  ];
  return sections.map(([title, text]) => `== ${title}\n\n${text.trim()}\n`).join("\n");
}
