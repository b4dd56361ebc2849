// What each encoder writes for each character, under the character's class in the RFCs.

import { useMemo, useState } from "preact/hooks";
import { useReply } from "../../engine.js";
import { useWords, type Messages } from "../../i18n/index.js";
import { Text } from "../../parts/Text.js";
import type { Grid as Report } from "../../worker/protocol.js";

const PUNCTUATION = " !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";
const RFCS = ["rfc3986", "rfc2396", "rfc1738"] as const;
const CLASSES = ["unreserved", "gen-delim", "sub-delim", "reserved", "excluded"] as const;
const LETTERS = { unreserved: "U", "gen-delim": "G", "sub-delim": "S", reserved: "R", excluded: "X" };

export function Grid({ text, charset }: { text?: string; charset?: string }) {
  const words = useWords();
  const [wantsAll, setWantsAll] = useState(false);
  const hasOwn = text !== undefined && /[^A-Za-z0-9]/.test(text);
  // Most keystrokes add no new character, and the table is large.
  const input = useMemo(
    () => (hasOwn && !wantsAll ? [...new Set(text.replace(/[A-Za-z0-9]+/g, ""))].join("") : PUNCTUATION),
    [text, wantsAll],
  );
  const grid = useReply({ calls: { grid: { charset } }, input })?.answers?.grid;
  const table = useMemo(() => grid && draw(grid, words), [grid, words]);
  return (
    <section class="card" id="grid">
      <div class="heading">
        <h2 id="grid-title">{words.compare.grid}</h2>
        {hasOwn && (
          <label class="check">
            <input type="checkbox" checked={wantsAll} onChange={() => setWantsAll(!wantsAll)} />
            {words.compare.allPunctuation}
          </label>
        )}
      </div>
      <p class="hint legend">
        <span>{words.compare.gridHint}</span>
        {CLASSES.map((name) => (
          <span>
            <b class={name}>{LETTERS[name]}</b> {words.classes[name]}
          </span>
        ))}
      </p>
      <div class="grid" tabIndex={0} role="region" aria-labelledby="grid-title">
        {table}
      </div>
      {grid?.isCut && <p class="hint">{words.compare.gridCut}</p>}
    </section>
  );
}

function draw({ columns, rows }: Report, words: Messages) {
  const strict = rows[0]?.[1];
  return (
    <table translate={false}>
      <thead>
        <tr>
          <th scope="col">{words.convert.dialect}</th>
          {columns.map(({ character, codePoint }) => (
            <th scope="col" title={codePoint}>
              <Text text={character === " " ? "␣" : character === "\n" ? "↵" : character} />
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {RFCS.map((rfc) => (
          <tr>
            <th scope="row">{words.compare.classIn(rfc.replace("rfc", "RFC "))}</th>
            {columns.map((column) => (
              <td>
                <abbr class={column[rfc]} title={words.classes[column[rfc]]}>
                  {LETTERS[column[rfc]]}
                </abbr>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
      <tbody>
        {rows.map(([dialect, cells]) => (
          <tr>
            <th scope="row">{dialect}</th>
            {cells.map((cell, index) => (
              <td class={cell === strict?.[index] ? "" : "differs"}>{cell ?? "✕"}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
