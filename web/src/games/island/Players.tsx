import type { ComponentChildren } from "preact";
import type { Match, Seat } from "../../api/types";
import { Avatar } from "../../art/Avatar";
import { NamePlate, ShoulderCrown } from "../../frames/NamePlate";
import { wornBy } from "../../frames/tableFrames";
import { PlayerName } from "../../shell/PlayerName";
import { Emblem } from "../../table/Emblem";
import { MatchClock } from "../../table/MatchClock";
import { toneOf } from "../../table/sides";
import { VoiceMark } from "../../voice/VoiceMark";
import { capitalised, counted } from "../../wording";
import { AWARDS, total } from "./cards";
import { FigureIcon, Mark } from "./Figures";
import { Goods } from "./Goods";
import type { Award, SeatFacts, View } from "./model";
import { type Beat, payout } from "./pacing";
import "./players.css";

/** The point cards of a seat, as far as the viewer knows of them. */
function pointCards(match: Match, view: View, seat: number, ended: boolean): number {
  const { point_cards, points } = view.players[seat] as SeatFacts;
  if (seat === view.seat) return view.cards.filter(({ card }) => card === "point").length;
  // A game that was broken off shows no cards, but its totals include them.
  return point_cards ?? (ended ? Math.max(0, (match.totals[seat] ?? 0) - points) : 0);
}

function Fact(props: { label: string; count: number; state?: string | false; children: ComponentChildren }) {
  return (
    <span role="img" aria-label={props.label} title={props.label} data-state={props.state}>
      {props.children}
      {props.count}
    </span>
  );
}

function Status({ seat, playing }: { seat: Seat; playing: boolean }) {
  if (seat.bot)
    return (
      <span class="tag">
        <span class="bot-level">{seat.level}</span> bot
      </span>
    );
  if (seat.forfeited) return <span class="tag gone">Forfeited</span>;
  return playing && seat.presence !== "present" ? <span class="tag gone">Auto-play</span> : null;
}

interface Props {
  match: Match;
  view: View;
  story: Beat[];
  ended: boolean;
}

function Player({ match, view, story, ended, seat }: Props & { seat: Seat }) {
  const facts = view.players[seat.seat] as SeatFacts;
  const tone = toneOf(match, seat.side);
  const own = seat.seat === view.seat;
  const hidden = pointCards(match, view, seat.seat, ended);
  const paid = payout(story, seat.seat);
  const holds = (award: Award) => view[award] === seat.seat && "award";
  const honoured = (label: string, award: Award) => (holds(award) ? `${label}: the ${AWARDS[award]}` : label);
  const exposed = facts.resource_cards > view.options.safe_cards;
  const decoration = wornBy(seat);
  const awards = (Object.keys(AWARDS) as Award[]).filter(holds);

  return (
    <section
      class="islander"
      aria-label={own ? "Your seat" : `${view.seat === null ? "" : "Opponent "}${seat.name}`}
      aria-current={!ended && view.turn === seat.seat}
      data-tone={tone}
    >
      <Avatar seed={seat.avatar ?? seat.name} bot={seat.bot} />
      <NamePlate class="islander-name" decoration={decoration} timed={seat.turn !== null}>
        <PlayerName of={own ? { ...seat, name: "You" } : seat} />
      </NamePlate>
      <ShoulderCrown decoration={decoration} />
      <p class="islander-points">
        <Emblem tone={tone} />
        <span class="unseen">Points </span>
        <b key={facts.points + hidden}>{facts.points + hidden}</b>
        <small>/{view.options.target}</small>
      </p>
      <p class="islander-tags">
        <VoiceMark player={seat.player} />
        <Status seat={seat} playing={!ended && !match.clock?.forfeits} />
        <MatchClock match={match} seat={seat} />
        {hidden > 0 && <span class="tag hidden-points">{hidden} hidden</span>}
        {awards.map((award) => (
          <span key={award} class="tag award">
            {capitalised(AWARDS[award])}
          </span>
        ))}
      </p>
      <p class="islander-facts">
        <Fact
          label={`${counted(facts.resource_cards, "resource card")}${exposed ? ": too many for the robber" : ""}`}
          count={facts.resource_cards}
          state={exposed && "exposed"}
        >
          <Mark name="hand" />
        </Fact>
        <Fact label={counted(facts.development_cards, "development card")} count={facts.development_cards}>
          <Mark name="development" />
        </Fact>
        <Fact
          label={honoured(`${counted(facts.knights, "knight")} played`, "largest_army")}
          count={facts.knights}
          state={holds("largest_army")}
        >
          <Mark name="knight" />
        </Fact>
        <Fact
          label={honoured(`A road of ${facts.road_length}`, "longest_road")}
          count={facts.road_length}
          state={holds("longest_road")}
        >
          <FigureIcon piece="road" tone={tone} />
        </Fact>
      </p>
      {view.rolled && !ended && total(paid) > 0 && (
        <p key={view.turn_number} class="payout">
          +<Goods cards={paid} />
        </p>
      )}
    </section>
  );
}

/** In the order of play. */
export function Players(props: Props) {
  return (
    <div class="islanders" data-seats={props.view.order.length}>
      {props.view.order.map((seat) => (
        <Player key={seat} {...props} seat={props.match.seats[seat] as Seat} />
      ))}
    </div>
  );
}
