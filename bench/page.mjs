// How quickly the web page answers in Chromium. Run `npm run build` first.

import { setTimeout } from "node:timers/promises";
import { launch, PAGE } from "../web/test/browser.mjs";

/** Runs in the page. An update is over when its last change to the DOM is laid out. */
function watch() {
  const seen = (window.seen = { out: 0, start: 0, end: 0, longest: 0 });
  window.Worker = class extends Worker {
    constructor(url) {
      super(url);
      this.addEventListener("message", ({ data }) => data instanceof WebAssembly.Module || seen.out--);
    }
    postMessage(message) {
      if (message.calls) seen.out++;
      super.postMessage(message);
    }
  };
  new MutationObserver(() => {
    document.body?.getBoundingClientRect();
    seen.end = performance.now();
  }).observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
  addEventListener("keydown", () => (seen.start = performance.now()), true);
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) seen.longest = Math.max(seen.longest, duration);
  }).observe({ type: "longtask" });
}

async function settled(page) {
  await page.waitForFunction(() => window.seen.out === 0 && window.seen.end > window.seen.start);
  await setTimeout(60);
  return page.evaluate(() => window.seen);
}

const browser = await launch();
async function open(tab) {
  const page = await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"] });
  await page.addInitScript(watch);
  await page.goto(PAGE);
  const { end } = await settled(page);
  await page.getByRole("tab").nth(tab).click();
  await page.locator("#text").focus();
  return { page, startUp: end };
}
const ms = (time) => `${time.toFixed(time < 100 ? 1 : 0)} ms`;

const URL_TYPED =
  "https://shop.example/search?q=R&D%20budget&to=kim+shop@example.com&next=%2Fcart%3Fid%3D7&tag=%93%8C%8B%9E#top";
console.log("| Typing | Median | 95th percentile |\n|---|--:|--:|");
for (const [name, tab, text] of [
  ["a value", 0, "It's 5*5 (~25) & more: a plain sentence of some sixty letters."],
  ["a URL with findings", 0, URL_TYPED],
  ["a value, comparing runtimes", 1, "It's 5*5 (~25) & more: a plain sentence of some sixty letters."],
]) {
  const { page } = await open(tab);
  const times = [];
  for (const key of text) {
    await page.keyboard.type(key);
    const { start, end } = await settled(page);
    times.push(end - start);
  }
  times.sort((a, b) => a - b);
  console.log(
    `| ${name} | ${ms(times[times.length >> 1])} | ${ms(times[Math.floor(times.length * 0.95)])} |`,
  );
  await page.close();
}

console.log(
  "\n| Pasting 1 MB of | Answered in | Longest freeze | Then a key freezes it for |\n|---|--:|--:|--:|",
);
let startUp;
for (const [name, text] of [
  ["English", "A plain sentence, with commas & spaces. ".repeat(25_000)],
  ["Japanese", "東京の天気は晴れです".repeat(33_334)],
  ["one URL", `https://a.example/?${"q=%E6%9D%B1%E4%BA%AC+x&".repeat(43_478)}`],
]) {
  let page;
  ({ page, startUp } = await open(0));
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("Control+V");
  const { start, end, longest } = await settled(page);
  await page.evaluate(() => (window.seen.longest = 0));
  await page.keyboard.type("a");
  const next = await settled(page);
  const freeze = (time) => (time > 0 ? ms(time) : "under 50 ms");
  console.log(`| ${name} | ${ms(end - start)} | ${freeze(longest)} | ${freeze(next.longest)} |`);
  await page.close();
}
console.log(`\nReady ${ms(startUp)} after it is opened.`);
await browser.close();
