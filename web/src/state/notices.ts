import { signal } from "@preact/signals";
import type { Notice } from "../api/types";
import { playSound } from "./sound";

export const notices = signal<Notice[]>([]);

/** Whether it says how a match ended. */
export function isEnding({ kind }: Pick<Notice, "kind">): boolean {
  return kind === "result" || kind === "void";
}

/** They explain a tournament's later notices, so only another correction or the title replaces them. */
const CORRECTIONS: Notice["kind"][] = ["bracket_changed", "title_lost", "result_changed", "removed"];
const OVER_CORRECTIONS: Notice["kind"][] = [...CORRECTIONS, "ruled_out", "champion"];

/** The hall takes these back without a push. */
function overtakes(newer: Notice, older: Notice): boolean {
  if (newer.kind === "tournament_prize" || older.kind === "tournament_prize") return false;
  if (CORRECTIONS.includes(older.kind) && !OVER_CORRECTIONS.includes(newer.kind)) return false;
  if (older.kind !== "result") return older.tournament !== null && older.tournament === newer.tournament;
  return newer.kind === "result"
    ? newer.ladder === older.ladder && newer.cause === null && older.cause === null
    : newer.kind === "void" && newer.match === older.match;
}

function added(list: Notice[], notice: Notice): Notice[] {
  return [...list.filter((older) => older.id !== notice.id && !overtakes(notice, older)), notice];
}

export function acceptNotice(notice: Notice) {
  if (notices.value.some(({ id }) => id === notice.id)) return;
  notices.value = added(notices.value, notice);
  if (notice.kind === "check_in") playSound("turn");
}

/** Call before asking the hall, and give its answer to the result: what was pushed meanwhile is kept. */
export function beginRereadingNotices() {
  const before = new Set(notices.value.map(({ id }) => id));
  return (read: Notice[]) => {
    notices.value = notices.value.filter(({ id }) => !before.has(id)).reduce(added, read);
  };
}
