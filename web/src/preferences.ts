// The language and the theme. They are all that the page ever stores.

import { useState } from "preact/hooks";

/** `fallback` holds until the user chooses. */
export function usePreference<Value extends string>(
  name: string,
  known: readonly Value[],
  fallback: Value,
): [Value, (value: Value) => void] {
  const key = `urlens.${name}`;
  const [chosen, setChosen] = useState(() =>
    known.find((value) => value === stored(() => localStorage.getItem(key))),
  );
  const choose = (value: Value) => {
    setChosen(value);
    stored(() => localStorage.setItem(key, value));
  };
  return [chosen ?? fallback, choose];
}

/** A browser may forbid storage, and the choice then lasts as long as the page. */
function stored<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}
