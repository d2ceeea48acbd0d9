// Numbers and times as they are written for the player.

const MINUS = "\u2212";

export function whole(value: number): string {
  return value.toLocaleString("en").replace("-", MINUS);
}

export function signed(change: number): string {
  return change > 0 ? `+${whole(change)}` : whole(change);
}

export function counted(
  count: number,
  noun: string,
  plural = `${noun}${noun.endsWith("ch") ? "es" : "s"}`,
): string {
  return `${whole(count)} ${count === 1 ? noun : plural}`;
}

/** An amount of a ladder's unit, which is named in the plural: "2 cups", "1 cup". */
export function amount(count: number, unit: string): string {
  return counted(Math.abs(count), unit.replace(/s$/, ""), unit);
}

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
const SUFFIXES: Record<string, string> = { one: "st", two: "nd", few: "rd" };

export function ordinal(place: number): string {
  return `${whole(place)}${SUFFIXES[ORDINALS.select(place)] ?? "th"}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A name from the rulebook, such as `turn_limit`, as words. */
export function spaced(name: string): string {
  return name.replaceAll("_", " ");
}

/** "2, 3 or 4". */
export function either(choices: (number | string)[]): string {
  return new Intl.ListFormat("en-GB", { type: "disjunction" }).format(choices.map(String));
}

const MOMENT = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

/** In the player's own time zone. */
export function moment(instant: string): string {
  return MOMENT.format(new Date(instant));
}

const DAY = new Intl.DateTimeFormat("en", { dateStyle: "medium" });

export function day(instant: string): string {
  return DAY.format(new Date(instant));
}

/** A wait of any length, in its two largest units, so that it is not taken for a time of day. */
export function countdown(wait: number): string {
  const seconds = Math.ceil(wait);
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  if (hours >= 48) return counted(Math.floor(hours / 24), "day");
  if (hours > 0) return `${hours} h ${minutes % 60} min`;
  return minutes > 0 ? `${minutes} min ${seconds % 60} s` : `${seconds} s`;
}

/** An estimate, with no more precision than it has. */
export function roughly(seconds: number): string {
  if (seconds < 5) return "under 5 s";
  return seconds < 55 ? `about ${Math.round(seconds / 5) * 5} s` : `about ${Math.round(seconds / 60)} min`;
}

/** A length of time, exactly: "1 day 12 hours". */
export function duration(seconds: number): string {
  const parts = {
    day: Math.floor(seconds / 86_400),
    hour: Math.floor(seconds / 3600) % 24,
    minute: Math.floor(seconds / 60) % 60,
    second: seconds % 60,
  };
  return Object.entries(parts)
    .flatMap(([unit, count]) => (count > 0 ? counted(count, unit) : []))
    .join(" ");
}

/** A length of time in the largest unit that divides it: "90 s", "5 min", "3 days". */
export function brief(seconds: number): string {
  if (seconds % 86_400 === 0) return counted(seconds / 86_400, "day");
  if (seconds % 3600 === 0) return `${seconds / 3600} h`;
  return seconds % 60 === 0 ? `${seconds / 60} min` : `${seconds} s`;
}

export function stopwatch(seconds: number): string {
  const passed = Math.max(0, Math.floor(seconds));
  return `${Math.floor(passed / 60)}:${String(passed % 60).padStart(2, "0")}`;
}

/** One value of an option that a room's host may pick. */
export function choiceName(value: string | number | boolean): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return typeof value === "number" ? String(value) : spaced(value);
}
