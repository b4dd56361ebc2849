// The recorded answers of real runtimes, through both modules in Chromium.

import assert from "node:assert/strict";
import { test } from "node:test";
import { recordings } from "../../crates/urlens-wasm/test/recordings.mjs";
import { serve, shows, usePage } from "./browser.mjs";

const open = usePage();

test("the npm package", async (t) => {
  const folder = `${(await serve(t)).origin}/crates/urlens-wasm`;
  const page = await open(t, { url: `${folder}/README.md`, isStrict: false });
  const wrong = await page.evaluate(
    async ([folder, rows]) => {
      const { disagreements } = await import(`${folder}/test/replay.mjs`);
      return disagreements(await import(`${folder}/dist/browser.js`), JSON.parse(rows));
    },
    [folder, JSON.stringify(recordings())],
  );
  assert.deepEqual(wrong.slice(0, 5), []);
});

test("the page's own worker", async (t) => {
  const page = await open(t);
  await page.addInitScript(() => {
    window.Worker = class extends Worker {
      constructor(url) {
        super(url);
        window.worker = this;
      }
    };
  });
  await page.reload();
  await page.locator("#text").fill("a b");
  await shows(page.locator("output"), "a%20b");

  // A text field cannot hold raw bytes.
  const rows = recordings().filter(({ op, input }) => (op === "encode" || op === "decode") && input);
  const answers = await page.evaluate(async (rows) => {
    const answers = [];
    for (const { op, dialect, charset, input } of JSON.parse(rows)) {
      window.worker.postMessage({
        calls: { convert: { direction: op, scope: "value", dialect, charset } },
        input,
      });
      const { data } = await new Promise((resolve) => (window.worker.onmessage = resolve));
      const { output, outputHex, error } = data.answers.convert.answer;
      answers.push([output, outputHex, Boolean(error)]);
    }
    return JSON.stringify(answers);
  }, JSON.stringify(rows));
  assert.ok(rows.length > 7000);
  for (const [index, answer] of JSON.parse(answers).entries()) {
    const { output = null, output_hex = null, error = false } = rows[index];
    assert.deepEqual(answer, [output, output_hex, error], JSON.stringify(rows[index]));
  }
});
