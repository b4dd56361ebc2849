import type { ComponentChildren } from "preact";
import { useWords } from "../i18n/index.js";
import type { Fault, Finding } from "../worker/protocol.js";
import { Icon } from "./Icon.js";
import { Excerpt, Text } from "./Text.js";

interface Props {
  kind: Finding["severity"] | "done";
  children: ComponentChildren;
  action?: ComponentChildren;
}

export function Notice({ kind, children, action }: Props) {
  return (
    <div class={`notice ${kind}`}>
      <Icon name={kind} />
      <div>{children}</div>
      {action}
    </div>
  );
}

/** A sentence in which `backticks` mark code. */
export function Prose({ text }: { text: string }) {
  return (
    <>
      {text.split(/`([^`]+)`/).map((run, index) =>
        index % 2 === 0 ? (
          <Text text={run} />
        ) : (
          <code>
            <Text text={run} />
          </code>
        ),
      )}
    </>
  );
}

/** The module's own sentence, which is English. It is shown after a translation, if there is one. */
export function Translated({ local, english }: { local?: string; english: string }) {
  const sentence = english.replace(/^[a-z]/, (letter) => letter.toUpperCase());
  return (
    <>
      {local && (
        <p>
          <Prose text={local} />
        </p>
      )}
      <p lang="en" class={local ? "hint" : ""}>
        <Prose text={sentence} />
      </p>
    </>
  );
}

export function useFaultWords(): (fault: Fault) => string | undefined {
  const errors = useWords().translations?.errors;
  // The faults of addresses and ports are told apart only in English.
  return ({ code }) => errors && (errors[code] ?? errors[code.replace(/-.*/, "")] ?? errors.other);
}

/** With `input`, the place is shown too. */
export function Refusal({
  fault,
  input,
  action,
}: {
  fault: Fault;
  input?: string;
  action?: ComponentChildren;
}) {
  const words = useWords();
  const local = useFaultWords()(fault);
  const hint = fault.code === "engine" ? words.engineTrouble : fault.hints[0];
  return (
    <Notice kind="error" action={action}>
      <Translated local={local} english={fault.message} />
      {input && fault.end > fault.start && (
        <p class="excerpt">
          <Excerpt text={input} span={fault} />
        </p>
      )}
      {hint && (
        <p class="hint" lang={fault.code === "engine" ? undefined : "en"}>
          <Prose text={hint} />
        </p>
      )}
    </Notice>
  );
}
