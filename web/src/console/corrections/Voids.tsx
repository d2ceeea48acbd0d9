// The ways to void: a match, one result, a span of time, and all of a player's results.
import type { ComponentChildren } from "preact";
import { refusedWith } from "../../api/http";
import type { Entered } from "../Action";
import { type Attempt, api } from "../api";
import { LadderChoice, Reason } from "../fields";
import type { Wire } from "../session";
import { modeName } from "../terms";
import { Correct } from "./Correct";

const NOTHING: Wire["Correction"] = {
  results: 0,
  players: 0,
  scores: [],
  prizes: [],
  tournament_prizes: [],
  pending: false,
};

function Why({ children }: { children: ComponentChildren }) {
  return (
    <>
      <p>{children} This cannot be undone.</p>
      <Reason>It goes into the audit log.</Reason>
    </>
  );
}

export function VoidMatch({ match, look }: { match: Wire["Match"] | Wire["PastMatch"]; look?: string }) {
  async function edit(entered: Entered, attempt: Attempt) {
    const reason = entered("reason");
    if (match.ladder !== null) {
      try {
        return await api.voidResults(match.ladder, { results: [match.id], reason }, attempt);
      } catch (error) {
        // A ladder has no result for a match that has scored nothing.
        if (!refusedWith(error, "not_found")) throw error;
      }
    }
    if (!attempt.preview) await api.voidMatch(match.id, reason);
    return { ...NOTHING, results: 1 };
  }
  return (
    <Correct
      label="Void"
      look={look}
      question="Void this match?"
      confirm="Void the match"
      destructive
      edit={edit}
      done="The match is void."
    >
      <p class="quiet">
        {modeName(match.mode)}
        {match.seats.map(({ seat, name }) => (
          <span key={seat}>
            {seat === 0 ? ": " : ", "}
            <bdi>{name}</bdi>
          </span>
        ))}
      </p>
      {match.tournament !== null && (
        <p>
          Its pairing is played again. Later matches that followed from it become void too, and the title is
          taken back if it has been won.
        </p>
      )}
      <Why>It ends if it is on, every score that depends on it is corrected, and its players are told.</Why>
    </Correct>
  );
}

export function VoidResult({ ladder, result }: { ladder: string; result: Wire["RecordedResult"] }) {
  return (
    <Correct
      label="Void"
      question="Void this result?"
      confirm="Void the result"
      destructive
      edit={(entered, attempt) =>
        api.voidResults(ladder, { results: [result.id], reason: entered("reason") }, attempt)
      }
      done="The result is void."
    >
      <p class="quiet">
        {result.sides
          .flatMap(({ players }) => players)
          .map((player, number) => (
            <span key={number}>
              {number > 0 && ", "}
              <bdi>{player?.name ?? "a bot"}</bdi>
            </span>
          ))}
      </p>
      <Why>Every score that depends on it is corrected.</Why>
    </Correct>
  );
}

function Span() {
  function check({ currentTarget: { form } }: { currentTarget: HTMLInputElement }) {
    const [since, until] = ["since", "until"].map(
      (name) => form?.elements.namedItem(name) as HTMLInputElement,
    );
    until?.setCustomValidity(since && until.value <= since.value ? "Give a time after the first." : "");
  }
  return Object.entries({ since: "From", until: "Until" }).map(([name, label]) => (
    <label key={name} class="labelled">
      <span>
        {label} <small>{name === "since" ? "In your own time zone." : "This minute is left out."}</small>
      </span>
      <input
        class="field"
        name={name}
        type="datetime-local"
        required
        max="9999-12-30T00:00"
        onInput={check}
      />
    </label>
  ));
}

export function VoidSpan({ ladder }: { ladder: string }) {
  function edit(entered: Entered, attempt: Attempt) {
    const [since, until] = ["since", "until"].map((name) => new Date(entered(name)).toISOString());
    return api.voidResults(ladder, { since, until, reason: entered("reason") }, attempt);
  }
  return (
    <Correct
      label="Void a span of time"
      look="danger"
      question="Void a span of time?"
      confirm="Void the results"
      destructive
      edit={edit}
      done="The results are void."
    >
      <Span />
      <Why>Every result of {ladder} that ended in this time is voided.</Why>
    </Correct>
  );
}

export function VoidPlayer({ player, ladder }: { player: Wire["Player"]; ladder?: string }) {
  return (
    <Correct
      label="Void all results"
      question="Void all of their results?"
      confirm="Void the results"
      destructive
      edit={(entered, attempt) =>
        api.voidResults(entered("ladder"), { player: player.id, reason: entered("reason") }, attempt)
      }
      done="The results are void."
    >
      <LadderChoice initial={ladder} />
      <Why>
        Every result of <bdi>{player.name}</bdi> on this ladder is voided, in every season, so others lose
        their wins over them too.
      </Why>
    </Correct>
  );
}
