import type { Mode } from "../api/types";
import { brief } from "../wording";

/** "5 min + 3 s" or "3 days a move". Null where the clock only keeps a live match moving, and decides nothing. */
export function timeControl(mode: Mode | undefined): string | null {
  if (!mode) return null;
  const { total_seconds: total, move_seconds: move, increment_seconds: increment, bank_seconds: bank } = mode;
  if (!total && !mode.loses_on_time && mode.pace === "live") return null;
  const parts = [
    total && `${brief(total)}${increment ? ` + ${brief(increment)}` : " each"}`,
    move && `${brief(move)} ${total ? "free " : ""}a move`,
    bank && `${brief(bank)} in the bank`,
  ];
  return parts.filter(Boolean).join(", ");
}

/** Adds the time control, if these modes share one. A line never breaks within it, except after a comma. */
export function withTimeControl(words: string, ...modes: (Mode | undefined)[]): string {
  const [control, ...others] = new Set(modes.map(timeControl));
  if (!control || others.length > 0) return words;
  const parts = control.split(", ").map((part) => part.replaceAll(" ", "\u00a0"));
  return `${words} · ${parts.join(", ")}`;
}
