/** Where an arrow, Home or End leads in a row of `count` things. Other keys are left alone. */
export function moved(event: KeyboardEvent, at: number, count: number): number | undefined {
  const next = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: count - 1 }[event.key];
  if (next === undefined || event.altKey || event.metaKey) return undefined;
  event.preventDefault();
  return (next + count) % count;
}
