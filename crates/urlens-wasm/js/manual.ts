// The entry for those who load `urlens/urlens.wasm` themselves.

import { load } from "./module.js";

export * from "./api.js";

/** Takes the bytes of `urlens/urlens.wasm`, or its compiled module. Call it once, before all else. */
export async function init(wasm: BufferSource | WebAssembly.Module): Promise<void> {
  load(wasm instanceof WebAssembly.Module ? wasm : await WebAssembly.compile(wasm));
}
