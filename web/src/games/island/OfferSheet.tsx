import type { Match } from "../../api/types";
import { sideName } from "../../table/sides";
import { Who } from "./Commentary";
import { inWords, lacking } from "./cards";
import { Goods } from "./Goods";
import { allows, type Move, type Offer, type Play, type View } from "./model";
import { Sheet, Submit } from "./Sheet";
import { once } from "./singleClick";

interface Props {
  match: Match;
  view: View;
  offer: Offer;
  moves: Move[];
  play: Play;
}

function Answers({ match, view, offer, play }: Props) {
  function answer(seat: number) {
    if (offer.declined.includes(seat)) return <span class="quiet">Declined</span>;
    if (!offer.accepted.includes(seat)) return <span class="quiet">Thinking…</span>;
    if (view.turn !== view.seat) return <span>Accepted</span>;
    return (
      <button
        type="button"
        class="button primary"
        aria-label={`Accepted: trade with ${match.seats[seat]?.name}`}
        onClick={() => play({ type: "confirm", offer: offer.number, partner: seat })}
      >
        Accepted: trade
      </button>
    );
  }
  return (
    <ol class="answers" aria-live="polite">
      {view.order
        .filter((seat) => seat !== view.turn)
        .map((seat) => (
          <li key={seat}>
            <Who match={match} view={view} seat={seat} />
            {answer(seat)}
          </li>
        ))}
    </ol>
  );
}

/** An open offer, told from the player's side of it. */
export function OfferSheet(props: Props) {
  const { match, view, offer, moves, play } = props;
  const own = view.turn === view.seat;
  const [give, get] = own ? [offer.give, offer.take] : [offer.take, offer.give];
  const reply = (type: "accept" | "decline" | "withdraw") => () => play({ type, offer: offer.number });
  const answering = allows(moves, "decline");
  return (
    <Sheet title={own ? "Your offer" : `Offer from ${sideName(match, view.turn)}`}>
      <div class="terms">
        {Object.entries({ "You give": give, "You get": get }).map(([side, cards]) => (
          <p key={side}>
            {side} <Goods cards={cards} /> <small aria-hidden="true">{inWords(cards)}</small>
          </p>
        ))}
      </div>
      {answering ? (
        <>
          <p class="quiet">You hold {view.hand.some(Boolean) ? <Goods cards={view.hand} /> : "nothing"}</p>
          <div class="button-row">
            <button type="button" class="button" onClick={once(reply("decline"))}>
              Decline
            </button>
            <Submit
              obstacle={allows(moves, "accept") ? null : `Short of ${inWords(lacking(view.hand, give))}`}
              onClick={reply("accept")}
            >
              Accept
            </Submit>
          </div>
        </>
      ) : (
        <Answers {...props} />
      )}
      {own && (
        <button type="button" class="button" onClick={once(reply("withdraw"))}>
          Withdraw
        </button>
      )}
    </Sheet>
  );
}
