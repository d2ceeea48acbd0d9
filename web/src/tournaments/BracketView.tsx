import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Bracket } from "../api/types";
import { Icon } from "../art/Icon";
import { EntrantName, entrantsNamed } from "./EntrantName";
import { NameField } from "./NameField";
import { PairingCard } from "./PairingCard";
import { inRound, latestSpot, openSpot, partAround, roundName, type Spot } from "./rounds";
import "./bracket.css";

const MOST_FOUND = 6;

function Finder({ bracket, onFound }: { bracket: Bracket; onFound(entrant: number): void }) {
  const [typed, setTyped] = useState("");
  const found = typed.trim() === "" ? null : entrantsNamed(bracket.entrants, typed).slice(0, MOST_FOUND);
  function choose(entrant: number) {
    setTyped("");
    onFound(entrant);
  }
  return (
    <div class="finder">
      <NameField typed={typed} onType={setTyped} />
      {found && (
        <div class="panel">
          {found.map((entrant) => (
            <button key={entrant.number} type="button" onClick={() => choose(entrant.number)}>
              <EntrantName of={entrant} />
            </button>
          ))}
          {found.length === 0 && <p class="quiet">Nobody of that name is in the bracket.</p>}
        </div>
      )}
    </div>
  );
}

interface Props {
  bracket: Bracket;
  own: number | undefined;
  external: boolean;
  cancelled: boolean;
}

export function BracketView({ bracket, own, external, cancelled }: Props) {
  const { rounds, entrants } = bracket;
  const ownSpot = own === undefined ? undefined : latestSpot(bracket, own);
  // It opens where the action is, but then stays put, so that a result never moves it under the reader.
  const [spot, setSpot] = useState<Spot & { sought?: true }>(() => ownSpot ?? openSpot(bracket));
  const { columns, number, count } = partAround(spot, rounds.length);
  const scroller = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const column = scroller.current?.querySelector<HTMLElement>('[data-chosen="true"]');
    scroller.current?.scrollTo(column?.offsetLeft ?? 0, 0);
    if (!spot.sought) return;
    scroller.current?.focus({ preventScroll: true });
    column?.querySelector('[data-sought="true"]')?.scrollIntoView({ block: "center", inline: "nearest" });
  }, [spot]);

  function seek(entrant: number) {
    setSpot({ ...(latestSpot(bracket, entrant) ?? spot), sought: true });
  }

  function turnTo(part: number) {
    const size = (rounds[spot.round]?.length ?? 1) / count;
    setSpot({ round: spot.round, index: ((part + count) % count) * size });
  }

  return (
    <section class="stack" aria-label="Bracket">
      {rounds.length > 1 && (
        <div class="bracket-tools" data-whole={rounds.length === columns.length}>
          <select
            class="field"
            aria-label="Round"
            value={spot.round}
            onChange={(event) => setSpot(inRound(spot, Number(event.currentTarget.value)))}
          >
            {rounds.map((pairings, round) => (
              <option key={pairings.length} value={round}>
                {roundName(round, rounds.length)}
              </option>
            ))}
          </select>
          {own !== undefined && (
            <button type="button" class="button" onClick={() => seek(own)}>
              Find me
            </button>
          )}
          <Finder bracket={bracket} onFound={seek} />
          {count > 1 && (
            <div class="bracket-parts">
              <button
                type="button"
                class="button round"
                aria-label="Previous part"
                onClick={() => turnTo(number - 1)}
              >
                <Icon name="back" />
              </button>
              <span role="status">
                Part {number + 1} of {count}
              </span>
              <button
                type="button"
                class="button round"
                aria-label="Next part"
                onClick={() => turnTo(number + 1)}
              >
                <Icon name="forward" />
              </button>
            </div>
          )}
        </div>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll the rounds */}
      <section ref={scroller} class="bracket" tabIndex={0} aria-label="Rounds">
        {columns.map(({ round, from, to }) => (
          <div key={round} class="bracket-round" data-chosen={round === spot.round}>
            <h2 class="eyebrow">{roundName(round, rounds.length)}</h2>
            <ol>
              {rounds[round]?.slice(from, to).map((pairing, offset) => (
                <li key={from + offset}>
                  <PairingCard
                    pairing={pairing}
                    entrants={entrants}
                    own={own}
                    external={external}
                    cancelled={cancelled}
                    sought={spot.sought === true && round === spot.round && from + offset === spot.index}
                  />
                </li>
              ))}
            </ol>
          </div>
        ))}
      </section>
    </section>
  );
}
