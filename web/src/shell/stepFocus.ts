const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** A toolbar's key handler: the arrows, Home and End move among the children that match `selector`. */
export function stepFocus(event: KeyboardEvent, selector: string) {
  const stops = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>(selector)];
  const step = STEPS[event.key];
  let target: number;
  if (event.key === "Home") target = 0;
  else if (event.key === "End") target = -1;
  else if (step !== undefined && event.target === event.currentTarget) target = Math.min(step, 0);
  else if (step !== undefined) target = (stops.indexOf(event.target as HTMLElement) + step) % stops.length;
  else return;
  event.preventDefault();
  stops.at(target)?.focus();
}
