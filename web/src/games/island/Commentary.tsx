import { useMemo } from "preact/hooks";
import type { Match } from "../../api/types";
import { Icon } from "../../art/Icon";
import { Emblem } from "../../table/Emblem";
import { toneOf } from "../../table/sides";
import { counted } from "../../wording";
import { AWARDS, DEVELOPMENTS, listed, only, RESOURCES, total } from "./cards";
import { Goods } from "./Goods";
import type { Happening, View } from "./model";
import type { Beat } from "./pacing";
import { hexName } from "./spots";

const LINES_KEPT = 80;

interface Scene {
  match: Match;
  view: View;
}

export function Who({ match, view, seat, you = "You" }: Scene & { seat: number; you?: string }) {
  const tone = toneOf(match, seat);
  return (
    <b class="who" data-tone={tone}>
      <Emblem tone={tone} />
      <bdi>{seat === view.seat ? you : match.seats[seat]?.name}</bdi>
    </b>
  );
}

/** What follows the player's name. */
function deed(happening: Happening, scene: Scene) {
  const other = (seat: number) => <Who {...scene} seat={seat} you="you" />;
  switch (happening.type) {
    case "rolled": {
      const short = listed(happening.short.map((resource) => RESOURCES[resource] ?? ""));
      return [
        " rolled ",
        <b key="sum">{total(happening.dice)}</b>,
        short && `. The bank ran short of ${short}`,
      ];
    }
    case "lacked":
      return ` asked the bank, which is short of ${listed(happening.short.map((kind) => RESOURCES[kind] ?? ""))}`;
    case "collected":
      return [" got ", <Goods key="got" cards={happening.cards} />];
    case "discarded":
      return [
        " discarded ",
        happening.cards ? <Goods key="lost" cards={happening.cards} /> : counted(happening.count, "card"),
      ];
    case "robber_moved":
      return ` moved the robber to ${hexName(scene.view.board, happening.hex)}`;
    case "robbed": {
      const { resource, victim } = happening;
      return (
        <>
          {" "}
          took {resource === null ? "a card" : <Goods cards={only(resource)} />} from {other(victim)}
        </>
      );
    }
    case "built":
      return ` built a ${happening.piece}`;
    case "bought":
      return ` bought a ${happening.card ? DEVELOPMENTS[happening.card].title : "development"} card`;
    case "played":
      return ` played a ${DEVELOPMENTS[happening.card].title} card`;
    case "monopolised":
      return ` took all the ${RESOURCES[happening.resource]}: ${counted(total(happening.taken), "card")}`;
    case "offered":
      return (
        <>
          {" "}
          offered <Goods cards={happening.give} /> for <Goods cards={happening.take} />
        </>
      );
    case "offer_closed":
      return happening.withdrawn ? " withdrew the offer" : " found no taker for the offer";
    case "traded": {
      const { gave, took, partner } = happening;
      return (
        <>
          {" "}
          gave {partner === null ? "the bank" : other(partner)} <Goods cards={gave} /> for{" "}
          <Goods cards={took} />
        </>
      );
    }
    case "award_won":
      return ` took the ${AWARDS[happening.award]}`;
    case "award_lost":
      return ` lost the ${AWARDS[happening.award]}`;
    case "won":
      return " won the match";
    case "turn_ended":
      return " ended the turn";
  }
}

/** Drawn once, since a turn of bots brings many views and a line never changes. */
function Line({ beat, ...scene }: Scene & { beat: Beat }) {
  return useMemo(
    () => (
      <li data-act={beat[0].type}>
        {beat.map((happening, index) => (
          <span key={index}>
            <Who {...scene} seat={happening.seat} />
            {deed(happening, scene)}{" "}
          </span>
        ))}
      </li>
    ),
    [beat],
  );
}

/** The newest line is last, and stays in sight. */
export function Lines({ story, ...scene }: Scene & { story: Beat[] }) {
  const lines = story.flatMap((beat, number) => (beat[0].type === "turn_ended" ? [] : { beat, number }));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll the lines
    <div class="commentary-lines" tabIndex={0}>
      <ol>
        {lines.length === 0 && <li class="quiet">Everyone places two settlements, each with a road.</li>}
        {lines.slice(-LINES_KEPT).map(({ beat, number }) => (
          <Line key={number} beat={beat} {...scene} />
        ))}
      </ol>
    </div>
  );
}

export function Commentary({ onOpen, ...lines }: Scene & { story: Beat[]; onOpen(): void }) {
  return (
    <section class="commentary" role="log" aria-label="Commentary">
      <Lines {...lines} />
      <button type="button" aria-label="Read the commentary" onClick={onOpen}>
        <Icon name="history" />
      </button>
    </section>
  );
}
