import { moment } from "../wording";
import { Action, type Entered } from "./Action";
import { api } from "./api";
import { Choice, Reason } from "./fields";
import type { Wire } from "./session";
import { RESTRICTION_KINDS, UNITS, worded } from "./terms";

function cited({ kind, reporter, at, recorded }: Wire["Report"]): string {
  return `${worded(kind)}${recorded ? " (recorded)" : ""}, from ${reporter.name}, ${moment(at)}`;
}

export function Restrict({ player, reports }: { player: Wire["Player"]; reports: Wire["Report"][] }) {
  const restrict = (entered: Entered, request_id: string) =>
    api.restrict({
      request_id,
      player: player.id,
      kind: entered("kind") as Wire["Restriction"]["kind"],
      seconds: Number(entered("length")) * Number(entered("unit")),
      reason: entered("reason"),
      report: entered("report") || null,
    });
  return (
    <Action
      label="Restrict"
      look="danger"
      question="Restrict this player?"
      confirm="Restrict"
      destructive
      run={restrict}
      done="The restriction holds."
    >
      <p>
        It holds at once, and its time starts when <bdi>{player.name}</bdi> acknowledges it. It closes their
        open reports.
      </p>
      <Choice label="Shut out of" name="kind" options={Object.entries(RESTRICTION_KINDS)} />
      <div class="paired">
        <label class="labelled">
          Length
          <input class="field" name="length" type="number" required min={1} defaultValue="1" />
        </label>
        <Choice
          label="Unit"
          name="unit"
          options={(["day", "hour", "minute"] as const).map((unit) => [String(UNITS[unit]), `${unit}s`])}
        />
      </div>
      <Reason>The player reads it.</Reason>
      {reports.length > 0 && (
        <>
          <Choice
            label="Cite a report"
            name="report"
            options={[["", "None"], ...reports.map((report): [string, string] => [report.id, cited(report)])]}
          />
          <small class="quiet">The player can play the recording of a report that you cite.</small>
        </>
      )}
    </Action>
  );
}
