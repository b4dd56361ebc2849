import { init } from "./manual.js";

export * from "./api.js";

// Bundlers know this form, and copy the file.
const response = await fetch(new URL("./urlens.wasm", import.meta.url));
if (!response.ok) throw new Error(`urlens cannot load ${response.url}: status ${response.status}`);
await init(await response.arrayBuffer());
