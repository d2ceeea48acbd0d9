import type { Match, VoiceChat } from "../api/types";
import { Avatar } from "../art/Avatar";
import { Icon } from "../art/Icon";
import { ClosedNote } from "../restrictions/ClosedNote";
import { Dialog } from "../shell/Dialog";
import { PlayerName } from "../shell/PlayerName";
import { counted } from "../wording";
import { type Chat, supported } from "./chat";
import { company, type Person } from "./useChat";
import { VoiceMark, voiceWords } from "./VoiceMark";

const DAY = 24 * 60 * 60;

function Terms({ roster: { recordings, route } }: { roster: VoiceChat }) {
  return (
    <ul class="voice-terms" aria-label="Before you join">
      <li>
        <Icon name="flag" />
        <p>
          A player who reports you can attach the last {counted(recordings.seconds, "second")} that they heard
          you say. Moderators can play that for up to{" "}
          {counted(Math.ceil(recordings.kept_seconds / DAY), "day")}. Nothing else is stored.
        </p>
      </li>
      {route === "direct" && (
        <li>
          <Icon name="people" />
          <p>Your browser connects directly to the others who join, so they can learn your IP address.</p>
        </li>
      )}
    </ul>
  );
}

function obstacle(chat: Chat, match: Match): string | null {
  if (chat.roster.value?.route === "none") return "Voice chat is not set up in this hall.";
  if (!supported) return "Voice chat needs a current browser, and a hall that is served over HTTPS.";
  if (chat.joined.value) return null;
  if (match.state !== "playing") return "The match is over.";
  return chat.seated.value ? null : "Voice chat is for those at the table.";
}

function OwnPart({ chat, match }: { chat: Chat; match: Match }) {
  const [roster, joined, restricted] = [chat.roster.value, chat.joined.value, chat.restricted.value];
  const blocked = obstacle(chat, match);
  if (blocked) return <p class="quiet">{blocked}</p>;
  const on = chat.microphoneOn.value;
  // The two buttons keep their places through a join, so that the focus stays where it was.
  return (
    <>
      {roster === null && (
        <p class="voice-wait quiet" role="status">
          <span class="spinner" /> {joined ? "Reconnecting…" : "Asking the hall…"}
        </p>
      )}
      {roster && !joined && <Terms roster={roster} />}
      <ClosedNote of="voice" />
      {chat.fault.value && <p class="failure">{chat.fault.value}</p>}
      {(roster || joined) && (
        <div class="button-row voice-actions">
          <button type="button" class="button" onClick={() => (joined ? chat.leave() : chat.join(false))}>
            {joined ? "Leave voice chat" : "Only listen"}
          </button>
          {!restricted && (
            <button
              type="button"
              class={joined && on ? "button" : "button primary"}
              onClick={() => (joined ? chat.switchMicrophone(!on) : chat.join(true))}
            >
              <Icon name={joined && on ? "microphoneOff" : "microphone"} />
              {joined ? `Turn microphone ${on ? "off" : "on"}` : "Join and speak"}
            </button>
          )}
        </div>
      )}
    </>
  );
}

function Row({ chat, person, onReport }: { chat: Chat; person: Person; onReport(): void }) {
  const muted = chat.muted.value.has(person.player);
  return (
    <li>
      <span class="voice-face" aria-hidden="true">
        <Avatar seed={person.avatar ?? person.name} />
        <VoiceMark player={person.player} />
      </span>
      <div>
        <PlayerName of={person} />
        <small class="quiet">{voiceWords(chat, person.player)}</small>
      </div>
      {chat.joined.value && (
        <button
          type="button"
          class="button round"
          aria-label={`Mute ${person.name}`}
          title="Mute"
          aria-pressed={muted}
          onClick={() => chat.mute(person.player, !muted)}
        >
          <Icon name={muted ? "muted" : "sound"} />
        </button>
      )}
      <button type="button" class="button" aria-label={`Report ${person.name}`} onClick={onReport}>
        Report
      </button>
    </li>
  );
}

interface Props {
  match: Match;
  chat: Chat;
  onReport(person: Person): void;
  onClose(): void;
}

export function VoiceDialog({ match, chat, onReport, onClose }: Props) {
  return (
    <Dialog title="Voice chat" onClose={onClose}>
      <OwnPart chat={chat} match={match} />
      <h3>Players</h3>
      <ol class="voice-people">
        {company(match).map((person) => (
          <Row key={person.seat} chat={chat} person={person} onReport={() => onReport(person)} />
        ))}
      </ol>
    </Dialog>
  );
}
