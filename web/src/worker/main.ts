// Unpacks the module, shares it with the page, and answers what would hold the page up. Replies
// keep the order of questions.

import { answer, load } from "./answer.js";
import { trouble, type Modules, type Question } from "./protocol.js";
import { unpack } from "./unpack.js";

onmessage = (first: MessageEvent<Modules>) => {
  const ready = unpack(first.data).then((module) => {
    load(module);
    try {
      postMessage(module);
    } catch {
      // Where a browser does not let a module travel, every question comes here.
    }
  });
  onmessage = ({ data }: MessageEvent<Question>) => {
    ready.then(
      () => postMessage(answer(data)),
      (error: unknown) => postMessage({ error: trouble(error) }),
    );
  };
};
