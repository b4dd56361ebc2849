import { useState } from "preact/hooks";
import { useWords } from "../i18n/index.js";
import { Copy } from "../parts/Copy.js";
import { Icon } from "../parts/Icon.js";
import { Notice } from "../parts/Notice.js";
import { toFragment } from "../share.js";
import type { State } from "../state.js";

export function Share({ state }: { state: State }) {
  const words = useWords().share;
  const [made, setMade] = useState<{ state: State; link?: string }>();
  async function make(): Promise<void> {
    const fragment = await toFragment(state);
    const link = fragment && location.href.replace(/#.*/, "") + fragment;
    if (link) history.replaceState(null, "", link);
    setMade({ state, link });
  }
  return (
    <>
      <button class="quiet share" onClick={() => void make()}>
        <Icon name="link" />
        {words.make}
      </button>
      <div class="link" role="status">
        {made?.state === state &&
          (made.link ? (
            <div class="card">
              <div class="row">
                <input
                  type="text"
                  readOnly
                  aria-label={words.link}
                  value={made.link}
                  onFocus={(event) => event.currentTarget.select()}
                />
                <Copy text={made.link} what={words.link} />
              </div>
              <p class="hint">
                {words.holdsAll} {location.protocol === "file:" && words.isLocal}
              </p>
            </div>
          ) : (
            <Notice kind="error">{words.tooLong}</Notice>
          ))}
      </div>
    </>
  );
}
