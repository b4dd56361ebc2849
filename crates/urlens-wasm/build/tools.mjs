// Finding the tools of the build, and installing those that are missing.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const TARGET = "wasm32-unknown-unknown";

// Standard output is left to `npm pack`, which prints the name of its file there.
const succeeds = (command, args, options) =>
  spawnSync(command, args, { cwd: ROOT, stdio: ["ignore", 2, 2], ...options }).status === 0;

export function fail(message) {
  console.error(`error: ${message}`);
  process.exit(1);
}

export function run(command, args, options) {
  if (!succeeds(command, args, options)) fail(`\`${command} ${args.join(" ")}\` failed`);
}

/** What a command prints, or nothing if it fails. */
export function output(command, args, env) {
  const result = spawnSync(command, args, { cwd: ROOT, env, encoding: "utf8", maxBuffer: 1 << 26 });
  return result.status === 0 ? result.stdout.trim() : undefined;
}

export function installPackages() {
  const changed = (path) => statSync(join(ROOT, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (changed("node_modules/.package-lock.json") >= changed("package-lock.json")) return;
  // Inside `npm pack`, its settings would narrow the installation to one workspace.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_config_(workspace|dry_run)/i.test(name)),
  );
  run("npm", ["ci", "--include=dev", "--no-audit", "--no-fund"], {
    env,
    shell: process.platform === "win32",
  });
}

function hasTarget(env) {
  const libraries = output("rustc", ["--print", "target-libdir", "--target", TARGET], env);
  return libraries !== undefined && existsSync(libraries);
}

/** An environment whose cargo can build WebAssembly. */
export function rustEnvironment() {
  const version = `${/^rust-version = "(.*)"/m.exec(readFileSync(join(ROOT, "Cargo.toml"), "utf8"))[1]}.0`;
  const prefix = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "urlens", `rust-${version}`);
  const fromConda = { ...process.env, PATH: join(prefix, "bin") + delimiter + process.env.PATH };
  const ready = () => [process.env, fromConda].find(hasTarget);
  const packages = [`rust=${version}`, `rust-std-${TARGET}=${version}`];
  const installers = [
    ["rustup", "target", "add", TARGET],
    ["micromamba", "create", "-y", "-q", "-p", prefix, "-c", "conda-forge", ...packages],
  ];
  for (const [command, ...args] of installers) {
    if (ready() || output(command, ["--version"]) === undefined) continue;
    console.error(`Installing Rust's WebAssembly target with ${command}`);
    succeeds(command, args);
  }
  return (
    ready() ??
    fail(`Rust cannot build WebAssembly. Install https://rustup.rs and run: rustup target add ${TARGET}`)
  );
}

export function tsc(project) {
  run(process.execPath, ["node_modules/typescript/bin/tsc", "-p", project]);
}

/** Compiles a crate to WebAssembly, and gives the path of its module. */
export function buildModule(env, crate, profile, more = []) {
  const metadata = output("cargo", ["metadata", "--no-deps", "--format-version=1"], env);
  // A folder of its own, since this may be another Rust than the usual one.
  const folder = join(JSON.parse(metadata ?? fail("`cargo metadata` failed")).target_directory, "web");
  const flags = [
    "-Ctarget-feature=+simd128",
    "-Clink-arg=--compress-relocations",
    // The messages of dependencies would otherwise name the builder's home folder.
    `--remap-path-prefix=${process.env.CARGO_HOME ?? join(homedir(), ".cargo")}=cargo`,
  ];
  const args = [
    "--locked",
    "--lib",
    "-p",
    crate,
    "--profile",
    profile,
    "--target",
    TARGET,
    "--target-dir",
    folder,
  ];
  run("cargo", ["build", ...args, ...more], { env: { ...env, CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") } });
  return join(folder, TARGET, profile, `${crate.replaceAll("-", "_")}.wasm`);
}
