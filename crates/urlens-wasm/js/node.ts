import { readFileSync } from "node:fs";
import { load } from "./module.js";

export * from "./api.js";

load(new WebAssembly.Module(readFileSync(new URL("./urlens.wasm", import.meta.url))));
