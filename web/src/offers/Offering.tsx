import { useEffect, useRef, useState } from "preact/hooks";
import type { Match } from "../api/types";
import { useServerNow } from "../state/clock";
import { playSound } from "../state/sound";
import { namesOf } from "../table/sides";
import { agree, decline, standingOffer } from "./offers";
import "./offering.css";

const LABELS = { draw: "Offer a draw", rematch: "Rematch" };
const REFUSAL_SHOWN_MS = 5000;

/** True for a few seconds after the player's own offer has gone without their doing. */
function useTurnedDown(waiting: boolean) {
  const [turnedDown, setTurnedDown] = useState(false);
  const expecting = useRef(false);
  useEffect(() => {
    const gone = expecting.current && !waiting;
    expecting.current = waiting;
    setTurnedDown(gone);
    if (!gone) return;
    const timer = setTimeout(() => setTurnedDown(false), REFUSAL_SHOWN_MS);
    return () => clearTimeout(timer);
  }, [waiting]);
  return { turnedDown, takingBack: () => (expecting.current = false) };
}

/** An offer's state in words, and the buttons to make, accept, decline or take it back. */
export function Offering({ match, kind }: { match: Match; kind: keyof typeof LABELS }) {
  const offer = standingOffer(match, kind);
  useServerNow(1000, Boolean(offer?.expires_at));
  const waiting = offer?.seats.includes(match.you?.seat ?? -1) ?? false;
  const asked = offer !== undefined && !waiting;
  const { turnedDown, takingBack } = useTurnedDown(waiting);
  useEffect(() => void (asked && playSound("turn")), [asked]);

  let words = turnedDown && "Your offer was not accepted";
  if (waiting) words = `You have offered a ${kind}`;
  if (asked) words = `${namesOf(match.seats.filter(({ seat }) => seat === offer.seats[0]))} offers a ${kind}`;

  function takeBack() {
    takingBack();
    decline(match.id, kind);
  }

  return (
    <>
      <p class="offer-words" role="status" data-asking={asked}>
        {words}
      </p>
      {asked && (
        <button type="button" class="button" onClick={() => decline(match.id, kind)}>
          Decline
        </button>
      )}
      {/* One button throughout, so that it keeps the focus, and a press that comes as an offer does still agrees. */}
      {(offer || match.you?.may_offer?.includes(kind)) && (
        <button
          type="button"
          class={asked ? "button primary" : "button"}
          onClick={waiting ? takeBack : () => agree(match.id, kind)}
        >
          {waiting ? "Take back" : asked ? "Accept" : LABELS[kind]}
        </button>
      )}
    </>
  );
}
