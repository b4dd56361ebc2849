// What each part says, and the URLs inside it as a tree.

import type { ComponentChildren } from "preact";
import { useWords } from "../../i18n/index.js";
import { Copy } from "../../parts/Copy.js";
import { Text } from "../../parts/Text.js";
import type { Explanation, Part } from "../../worker/protocol.js";

const MOST_PARTS = 60;
/** The text of such a part is not what the URL holds. */
const MASKED = /\*+(@|%(25)*40)/;

/** The children stand between the plain parts and the nested ones. */
export function Parts({ explanation, children }: { explanation: Explanation; children: ComponentChildren }) {
  const words = useWords().structure;
  const { parts, assumedScheme } = explanation;
  // Parameters have their table, and a bare value is the result above.
  const plain = parts.filter(({ role }) => role !== "parameter" && role !== "value");
  const holders = parts.flatMap((part) =>
    part.role === "path" ? (part.nested ?? []) : part.nested ? [part] : [],
  );
  return (
    <>
      {assumedScheme && <p class="hint">{words.assumedScheme}</p>}
      {plain.length > 0 && <Tree parts={plain.map((part) => ({ ...part, nested: undefined }))} />}
      {children}
      {holders.length > 0 && (
        <div id="nested">
          <h3>{words.nested}</h3>
          <Tree parts={holders} />
        </div>
      )}
    </>
  );
}

function Tree({ parts }: { parts: Part[] }) {
  const words = useWords();
  return (
    <ul class="tree">
      {parts.slice(0, MOST_PARTS).map((part) => (
        <li>
          <Lines part={part} />
          {part.nested && <Tree parts={part.nested} />}
        </li>
      ))}
      {parts.length > MOST_PARTS && <li class="hint">{words.more(parts.length - MOST_PARTS)}</li>}
    </ul>
  );
}

function Lines({ part: { role, name, text, charset } }: { part: Part }) {
  const words = useWords().structure;
  const line = (label: string, shown: string | null) => (
    <div class={`line ${role === "parameter" ? "name" : role}`}>
      <span class="label">
        <Text text={label} most={40} />
      </span>
      <span class="text" translate={false}>
        {shown === null ? <span class="aside">{words.noValue}</span> : <Text text={shown} most={400} />}
        {charset && <span class="badge">{charset}</span>}
      </span>
      {shown && role !== "password" && !MASKED.test(shown) && <Copy text={shown} what={label} isSmall />}
    </div>
  );
  if (role === "parameter") return line(`?${name ?? ""}`, text);
  return (
    <>
      {line(words.roles[role], text)}
      {role === "host" && name !== undefined && line(words.asciiHost, name)}
    </>
  );
}
