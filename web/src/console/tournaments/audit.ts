// The audit log has only the ids of a tournament and its players, and times in UTC.
import { capitalised, moment } from "../../wording";
import { api } from "../api";
import type { Wire } from "../session";
import { tournament } from "./api";

const DONE_TO_A_TOURNAMENT = /^(tournament|entrant|pairing)\./;
/** What comes before the players, and the players. An id has no space, so neither reaches into the reason. */
const PLAYERS: Record<string, RegExp> = {
  "entrant.entered": /^()(.+)$/,
  "entrant.removed": /^()(\S+(?:, \S+)*)(?=: )/,
  "pairing.decided": /^(round \d+, pairing \d+, )for (?!nobody: )(\S+(?:, \S+)*)(?=: )/,
};
const DEADLINE = /^((?:round \d+, pairing \d+, )?until )(\S+) (\S+) UTC/;

async function worded({ action, detail }: Wire["Action"]): Promise<string> {
  if (action.endsWith(".extended")) {
    return capitalised(detail.replace(DEADLINE, (_, start, day, time) => start + moment(`${day}T${time}Z`)));
  }
  const [found, start, ids] = PLAYERS[action]?.exec(detail) ?? [];
  if (found === undefined || ids === undefined)
    return action === "pairing.decided" ? capitalised(detail) : detail;
  const names = await Promise.all(
    ids.split(", ").map((id) =>
      api.player(id).then(
        ({ name }) => name,
        () => id,
      ),
    ),
  );
  const reason = detail.slice(found.length).replace(/^: $/, "");
  return `${start ? `${capitalised(start)}won by ` : ""}${names.join(" and ")}${reason}`;
}

/** Gives the actions on tournaments their titles, and names in place of ids. */
export async function inWords<T extends Wire["Action"]>(rows: T[]): Promise<(T & { title?: string })[]> {
  const theirs = rows.filter(({ action }) => DONE_TO_A_TOURNAMENT.test(action));
  const ids = [...new Set(theirs.map(({ subject }) => subject))];
  const found = await Promise.all(
    ids.map((id) =>
      tournament(id)
        .read()
        .catch(() => undefined),
    ),
  );
  return Promise.all(
    rows.map(async (row) =>
      theirs.includes(row)
        ? { ...row, title: found[ids.indexOf(row.subject)]?.title, detail: await worded(row) }
        : row,
    ),
  );
}
