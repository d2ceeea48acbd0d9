// What adding a webhook and editing one have in common.
import type { Entered } from "./Action";
import { Status } from "./cells";
import type { Wire } from "./session";

type Webhook = Wire["Webhook"];
type EventType = Webhook["types"][number];

// A record, so that the type check misses no new type.
const TYPES = Object.keys({
  "match.found": 0,
  "match.started": 0,
  "match.ended": 0,
  "match.voided": 0,
  "match.amended": 0,
  "turn.started": 0,
  "turn.low_time": 0,
  "ticket.expired": 0,
  "ticket.cancelled": 0,
  "challenge.created": 0,
  "challenge.accepted": 0,
  "challenge.declined": 0,
  "challenge.cancelled": 0,
  "challenge.expired": 0,
  "ticket.proposed": 0,
  "ticket.requeued": 0,
  "standing.changed": 0,
  "season.closed": 0,
  "season.corrected": 0,
  "ladder.rerated": 0,
  "prize.granted": 0,
  "prize.held": 0,
  "prize.changed": 0,
  "restriction.created": 0,
  "restriction.lifted": 0,
  "player.deleted": 0,
  "tournament.started": 0,
  "tournament.match_due": 0,
  "tournament.ended": 0,
  "tournament.corrected": 0,
  "tournament.prize": 0,
} satisfies Record<EventType, 0>) as EventType[];

export function settings(entered: Entered) {
  return { url: entered("url"), types: TYPES.filter((type) => entered(type)) };
}

export function WebhookFields({ of }: { of?: Webhook }) {
  return (
    <>
      <label class="labelled">
        <span>
          URL <small>Redirects are not followed.</small>
        </span>
        <input class="field" name="url" type="url" required maxLength={2000} defaultValue={of?.url} />
      </label>
      <fieldset class="ticks">
        <legend>
          Events <small>Tick none to get them all.</small>
        </legend>
        {TYPES.map((type) => (
          <label key={type}>
            <input type="checkbox" name={type} defaultChecked={of?.types.includes(type)} /> {type}
          </label>
        ))}
      </fieldset>
    </>
  );
}

export function WebhookStatus({ of }: { of: Webhook }) {
  if (of.stopped_by === "admin") return <Status>Paused</Status>;
  if (!of.enabled) return <Status tone="live">Stopped</Status>;
  if (of.throttled_until !== null) return <Status tone="live">Slowed down</Status>;
  if (of.failing_since !== null) return <Status tone="live">Failing</Status>;
  return of.delivered_at === null ? <Status>Nothing sent yet</Status> : <Status tone="open">Working</Status>;
}
