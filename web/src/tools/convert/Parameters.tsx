// The table of parameters, which edits the text.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ask } from "../../engine.js";
import { useWords } from "../../i18n/index.js";
import { Copy } from "../../parts/Copy.js";
import { MOST_HELD, VERBATIM, withInsertion } from "../../parts/Field.js";
import { Icon } from "../../parts/Icon.js";
import { Refusal } from "../../parts/Notice.js";
import type { Session } from "../../state.js";
import type { Fault, Inspection } from "../../worker/protocol.js";

type Props = Inspection["parameters"] & { reading: Record<string, string | undefined>; session: Session };

export function Parameters({ rows, isCut, reading, session }: Props) {
  const words = useWords().parameters;
  const [refused, setRefused] = useState<{ fault: Fault; cell: string; text: string }>();
  const table = useRef<HTMLTableElement>(null);
  // Each edit of a cell starts from the text as it was when the cell was entered, so that taking an
  // edit back restores every byte.
  const base = useRef("");

  async function edit(row: number, column?: "name" | "value", second?: string): Promise<void> {
    const { answers, error } = await ask({
      calls: { "edit-parameter": { ...reading, scope: "url", row, column } },
      input: base.current,
      second,
    });
    setRefused(error && { fault: error, cell: `${column ?? ""}${row}`, text: session.state.text });
    if (answers) (column ? session.set : session.replace)({ text: answers["edit-parameter"], scope: "url" });
  }
  function remove(row: number): void {
    base.current = session.state.text;
    void edit(row);
    if (row === rows.length - 1) table.current?.focus();
  }
  const failure = refused?.text === session.state.text ? refused : undefined;
  const cell = (row: number, column: "name" | "value", text: string, placeholder?: string) => (
    <Cell
      text={text}
      label={words.cell(words[column], row + 1)}
      placeholder={placeholder}
      isRefused={failure?.cell === `${column}${row}`}
      onEnter={() => (base.current = session.state.text)}
      onInput={(typed) => void edit(row, column, typed)}
    />
  );
  return (
    <>
      <table class="parameters" ref={table} tabIndex={-1}>
        <caption>
          <h3>{words.title}</h3> <span class="hint">{words.hint}</span>
        </caption>
        <thead class="unseen">
          <tr>
            <th>{words.name}</th>
            <th>{words.value}</th>
            <th>{words.actions}</th>
          </tr>
        </thead>
        <tbody>
          {[...rows, ...(isCut ? [] : [undefined])].map((row, index) => (
            <tr>
              <td class="name">{cell(index, "name", row?.name ?? "", row ? undefined : words.add)}</td>
              <td class="value">
                {cell(index, "value", row?.value ?? "", row?.value === null ? words.noValue : undefined)}
              </td>
              <td>
                {row && (
                  <div class="tools">
                    {row.charset && <span class="badge">{row.charset}</span>}
                    <Copy text={row.value ?? ""} what={words.cell(words.value, index + 1)} isSmall />
                    <button class="quiet" aria-label={words.remove(index + 1)} onClick={() => remove(index)}>
                      <Icon name="remove" />
                    </button>
                  </div>
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {isCut && <p class="hint">{words.cut}</p>}
      <div role="alert">{failure && <Refusal fault={failure.fault} />}</div>
    </>
  );
}

interface CellProps {
  text: string;
  label: string;
  placeholder?: string;
  isRefused: boolean;
  onEnter: () => void;
  onInput: (text: string) => void;
}

/** While it has the focus, or what it holds was refused, it shows what was typed and nothing else. */
function Cell({ text, label, placeholder, isRefused, onEnter, onInput }: CellProps) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    const element = input.current;
    if (element && element !== document.activeElement && !isRefused && element.value !== text)
      element.value = text;
  });
  return (
    <input
      ref={input}
      type="text"
      aria-label={label}
      aria-invalid={isRefused}
      placeholder={placeholder}
      {...VERBATIM}
      onFocus={onEnter}
      onBeforeInput={(event) => {
        if ((event.data?.length ?? 0) <= MOST_HELD) return;
        event.preventDefault();
        onInput(withInsertion(event));
        event.currentTarget.blur();
      }}
      onInput={(event) => onInput(event.currentTarget.value)}
    />
  );
}
