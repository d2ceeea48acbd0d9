import { useState } from "preact/hooks";
import { challengeRoutes } from "../api/challenges";
import type { Mode, Person } from "../api/types";
import { Icon } from "../art/Icon";
import { Choice } from "../menu/Choice";
import { chosenGame } from "../shell/catalogue";
import { Dialog } from "../shell/Dialog";
import { Options } from "../shell/Options";
import { acceptChallenge } from "../state/challenges";
import { liveTable } from "../state/live";
import { go } from "../state/route";
import { useSending } from "../state/sending";
import { challengeModes, modeTerms } from "./terms";
import "./challenges.css";

const SEATS = { Random: null, First: 0, Second: 1 };

function NewChallenge({ to, offered, onClose }: { to?: Person; offered: Mode[]; onClose(): void }) {
  const [mode, setMode] = useState(offered.find(({ game }) => game === chosenGame.value) ?? offered[0]);
  const [stakes, setStakes] = useState("Rated");
  const [seat, setSeat] = useState<keyof typeof SEATS>("Random");
  const { sends, sending, failure } = useSending();
  if (mode === undefined) return null;
  const rated = mode.challenges === "rated" && stakes === "Rated";
  const send = sends(async (request_id) => {
    const made = await challengeRoutes.create({
      mode: mode.id,
      to: to?.id,
      rated,
      seat: SEATS[seat],
      request_id,
    });
    acceptChallenge(made);
    onClose();
    if (liveTable() === undefined && made.state === "open") go({ screen: "challenge", id: made.id });
  });
  return (
    <Dialog title={to ? `Challenge \u2068${to.name}\u2069` : "Challenge a friend"} onClose={onClose}>
      <form class="new-challenge stack" onSubmit={send}>
        <select
          class="field"
          aria-label="Mode"
          onChange={(event) => setMode(offered[event.currentTarget.selectedIndex])}
        >
          {offered.map(({ id }) => (
            <option key={id} selected={id === mode.id}>
              {modeTerms(id)}
            </option>
          ))}
        </select>
        {mode.challenges === "rated" && (
          <Options
            captioned
            label="Stakes"
            options={["Rated", "Unrated"]}
            value={stakes}
            name={String}
            onChange={setStakes}
          />
        )}
        <Options
          captioned
          label="Your seat"
          options={["Random", "First", "Second"] as const}
          value={seat}
          name={String}
          onChange={setSeat}
        />
        {!to && <p class="quiet">The first person to accept your link plays you. They need no account.</p>}
        {failure && (
          <p class="failure" role="alert">
            {failure}
          </p>
        )}
        <button type="submit" class="button primary" aria-disabled={sending}>
          {to ? "Send the challenge" : "Make a link"}
        </button>
      </form>
    </Dialog>
  );
}

/** On a player's card, or `compact` in a row of a list. */
export function ChallengeButton({ to, compact }: { to: Person; compact?: boolean }) {
  const [open, setOpen] = useState(false);
  const offered = challengeModes();
  // A simulated player would never answer.
  if (offered.length === 0 || to.simulated) return null;
  return (
    <>
      <button
        type="button"
        class={compact ? "button round" : "button"}
        aria-haspopup="dialog"
        aria-label={`Challenge ${to.name}`}
        title="Challenge"
        onClick={() => setOpen(true)}
      >
        <Icon name="swords" /> {!compact && "Challenge"}
      </button>
      {open && <NewChallenge to={to} offered={offered} onClose={() => setOpen(false)} />}
    </>
  );
}

/** In a game's menu. */
export function ChallengeChoice({ game }: { game: string }) {
  const [open, setOpen] = useState(false);
  const offered = challengeModes(game);
  if (offered.length === 0) return null;
  return (
    <>
      <Choice
        icon="swords"
        title="Challenge a friend"
        line="Send them a link"
        onClick={() => setOpen(true)}
      />
      {open && <NewChallenge offered={offered} onClose={() => setOpen(false)} />}
    </>
  );
}
