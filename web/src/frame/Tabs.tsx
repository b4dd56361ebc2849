import { useWords } from "../i18n/index.js";
import { moved } from "../parts/keys.js";
import { TOOLS, type State } from "../state.js";

export function Tabs({ tool, choose }: { tool: State["tool"]; choose: (tool: State["tool"]) => void }) {
  const words = useWords();
  function onKeyDown(event: KeyboardEvent): void {
    const next = TOOLS[moved(event, TOOLS.indexOf(tool), TOOLS.length) ?? -1];
    if (!next) return;
    choose(next);
    document.getElementById(`tab-${next}`)?.focus();
  }
  return (
    <div class="tabs" role="tablist" aria-label={words.tools.label} onKeyDown={onKeyDown}>
      {TOOLS.map((name) => (
        <button
          id={`tab-${name}`}
          role="tab"
          aria-selected={name === tool}
          aria-controls="tool"
          tabIndex={name === tool ? 0 : -1}
          onClick={() => choose(name)}
        >
          {words.tools[name]}
        </button>
      ))}
    </div>
  );
}
