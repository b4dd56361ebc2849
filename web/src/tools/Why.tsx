// From what was sent to what arrived, step by step.

import { useReply } from "../engine.js";
import { useWords } from "../i18n/index.js";
import { Dialects } from "../parts/Catalog.js";
import { FieldTools, Select } from "../parts/Controls.js";
import { Copy } from "../parts/Copy.js";
import { Examples } from "../parts/Examples.js";
import { Field } from "../parts/Field.js";
import { Notice, Refusal, Translated } from "../parts/Notice.js";
import { Output } from "../parts/Text.js";
import type { Session } from "../session.js";
import type { Chain, Verdict } from "../worker/protocol.js";

const LANGUAGES: Record<string, string> = {
  js: "JavaScript",
  browser: "JavaScript (browser)",
  python: "Python",
  java: "Java",
  go: "Go",
  php: "PHP",
  dotnet: "C#",
  ruby: "Ruby",
  perl: "Perl",
  rust: "Rust",
  shell: "curl",
  jq: "jq",
};

export function Why(session: Session) {
  const words = useWords().why;
  const { state, set } = session;
  const { sent, got } = state;
  const calls = { why: { sender: state.sender || undefined, receiver: state.receiver || undefined } };
  const latest = useReply(sent && got ? { calls, input: sent, second: got } : undefined);
  const language = (side: "sender" | "receiver") => (
    <Select id={side} label={words[side]} value={state[side]} choose={(id) => set({ [side]: id })}>
      <option value="">{words.anyLanguage}</option>
      {Object.entries(LANGUAGES).map(([id, name]) => (
        <option value={id}>{name}</option>
      ))}
    </Select>
  );
  return (
    <>
      <section class="card">
        <div class="pair">
          <div>
            <Field id="sent" label={words.sent} placeholder={words.sentHint} session={session} />
            {language("sender")}
          </div>
          <div>
            <Field
              id="got"
              label={words.got}
              placeholder={words.gotHint}
              session={session}
              tools={<FieldTools session={session} field="sent" />}
            />
            {language("receiver")}
          </div>
        </div>
        <div role="alert">{latest?.error && <Refusal fault={latest.error} />}</div>
      </section>
      {!sent && !got && <Examples session={session} field="sent" />}
      {latest?.answers && <Explanations sent={latest.input} verdict={latest.answers.why} />}
    </>
  );
}

function Explanations({ sent, verdict }: { sent: string; verdict: Verdict }) {
  const all = useWords();
  const words = all.why;
  const { difference, explanations } = verdict;
  const [likeliest, ...others] = explanations;
  if (!difference) return <Notice kind="done">{words.same}</Notice>;
  if (!likeliest) {
    return (
      <Notice kind="warning">
        <p>{words.unexplained}</p>
        <p class="excerpt">
          <Output outcome={{ output: verdict.got }} before={sent} />
        </p>
        <Translated english={[difference.message, difference.hint].filter(Boolean).join("; ")} />
      </Notice>
    );
  }
  return (
    <>
      <section class="card">
        <h2>{words.likeliest}</h2>
        <Diagram sent={sent} chain={likeliest} />
      </section>
      {others.length > 0 && (
        <details class="card">
          <summary>{words.others(others.length)}</summary>
          {others.map((chain) => (
            <Diagram sent={sent} chain={chain} />
          ))}
        </details>
      )}
    </>
  );
}

function Diagram({ sent, chain }: { sent: string; chain: Chain }) {
  const all = useWords();
  const words = all.why;
  const { steps } = chain;
  const [fault, advice] = all.translations?.remedies[chain.fixRemedy] ?? [];
  return (
    <div class="chain">
      <div class="verdict">
        <Translated local={fault} english={chain.summary} />
      </div>
      <ol class="diagram">
        <li>
          <p class="box" data-label={words.sent}>
            <Output outcome={{ output: sent }} />
          </p>
        </li>
        {steps.map((step, index) => (
          <li>
            <div class="arrow">
              <strong>{words.steps[step.op](step.charset ?? step.delimiter ?? "UTF-8")}</strong>
              <Dialects ids={step.formats ?? step.dialects} most={2} />
            </div>
            <p class="box" data-label={index === steps.length - 1 ? words.got : undefined}>
              <Output outcome={step} before={index === 0 ? sent : steps[index - 1]?.output} />
            </p>
          </li>
        ))}
      </ol>
      <div class="fix">
        <div>
          <h3>{words.fixAt[chain.fixSide](LANGUAGES[chain.fixLanguage] ?? chain.fixLanguage)}</h3>
          {advice ? <p>{advice}</p> : <Translated english={chain.fixAdvice} />}
          <p class="excerpt" translate={false}>
            {chain.fix}
          </p>
        </div>
        <Copy text={chain.fix} what={all.findings.fix} />
      </div>
    </div>
  );
}
