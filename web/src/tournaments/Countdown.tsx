import { secondsUntil, useServerNow } from "../state/clock";
import { countdown } from "../wording";

export function Countdown({ to }: { to: string }) {
  return <b class="countdown">{countdown(secondsUntil(to, useServerNow(500)))}</b>;
}
