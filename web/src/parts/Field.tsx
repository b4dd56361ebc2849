// A text field that grows with its text, and can underline parts of it.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Finding, Span } from "../worker/protocol.js";

/** Past this length the text is laid out only once, and so has no underlines. */
const MOST_MIRRORED = 10_000;

export interface Underline extends Span {
  severity: Finding["severity"];
}

interface Props {
  id: string;
  label: string;
  value: string;
  placeholder?: string;
  onInput: (value: string) => void;
  underlines?: Underline[];
  /** The id of what says why the text is refused. */
  errorId?: string;
  tools?: ComponentChildren;
}

/** Where two overlap, the earlier in the list shows. */
function underlined(text: string, underlines: Underline[]): ComponentChildren[] {
  const cuts = [...new Set([0, text.length, ...underlines.flatMap((it) => [it.start, it.end])])].sort(
    (a, b) => a - b,
  );
  return cuts.map((start, index) => {
    const run = text.slice(start, cuts[index + 1]);
    const over = underlines.find((it) => it.start <= start && start < it.end);
    return over ? <mark class={over.severity}>{run}</mark> : run;
  });
}

export function Field({ id, label, value, placeholder, onInput, underlines = [], errorId, tools }: Props) {
  const area = useRef<HTMLTextAreaElement>(null);
  const typed = useRef("");
  useLayoutEffect(() => {
    // Writing back what was just typed would end an IME's composition, and lose the undo history.
    if (area.current && value !== typed.current) area.current.value = typed.current = value;
  });
  const isLong = value.length > MOST_MIRRORED;
  return (
    <div class="field">
      <div class="heading">
        <label for={id}>{label}</label>
        {tools}
      </div>
      <div class={isLong ? "editor long" : "editor"}>
        <div class="mirror" aria-hidden="true">
          {!isLong && underlined(value, underlines)}{" "}
        </div>
        <textarea
          ref={area}
          id={id}
          placeholder={placeholder}
          aria-invalid={errorId !== undefined}
          aria-describedby={errorId}
          {...VERBATIM}
          onInput={(event) => onInput((typed.current = event.currentTarget.value))}
        />
      </div>
    </div>
  );
}

/** A browser's spelling service would be sent the text, and its corrections would change it. */
export const VERBATIM = {
  spellcheck: false,
  autocomplete: "off",
  autocapitalize: "off",
  translate: false,
  autocorrect: false as never,
} as const;

export function select(id: string, span: Span): void {
  const area = document.getElementById(id);
  if (!(area instanceof HTMLTextAreaElement)) return;
  area.setSelectionRange(span.start, span.end);
  area.focus();
}
