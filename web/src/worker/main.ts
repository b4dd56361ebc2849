// The module runs here, so that no input can hold up the page. Replies keep the order of questions.

import { UrlensError } from "../../../crates/urlens-wasm/js/error.js";
import { load, report } from "../../../crates/urlens-wasm/js/module.js";
import { trouble, type Answers, type Modules, type Question, type Reply } from "./protocol.js";
import { unpack } from "./unpack.js";

function reply({ calls, input, second }: Question): Reply {
  const answers = Object.entries(calls).map(([name, options]) => [
    name,
    report(name, input, options, second),
  ]);
  return { answers: Object.fromEntries(answers) as Answers };
}

function refusal(error: unknown): Reply {
  if (!(error instanceof UrlensError)) return { error: trouble(error) };
  const { code, message, start, end, hints } = error;
  return { error: { code, message, start, end, hints } };
}

onmessage = (first: MessageEvent<Modules>) => {
  const ready = unpack(first.data).then(load);
  onmessage = ({ data }: MessageEvent<Question>) => {
    void ready
      .then(() => reply(data))
      .catch(refusal)
      .then((message) => postMessage(message));
  };
};
