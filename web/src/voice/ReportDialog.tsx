import { useEffect, useRef, useState } from "preact/hooks";
import { explain, refusedWith } from "../api/http";
import { Icon } from "../art/Icon";
import { Dialog } from "../shell/Dialog";
import { PlayerName } from "../shell/PlayerName";
import { useObjectUrl } from "../shell/useObjectUrl";
import { useSending } from "../state/sending";
import { counted } from "../wording";
import { chat } from "./chat";
import { type ReportKind, SPOKEN } from "./reportKinds";
import { attachRecording, createReport, LONGEST_TEXT } from "./reports";
import type { Person } from "./useChat";
import "./report.css";

const KINDS: Record<ReportKind, string> = {
  swearing: "Swearing",
  insults: "Insults",
  leaving: "Leaving",
  hinting: "Hinting to a partner",
  cheating: "Cheating",
  name: "Offensive name",
  other: "Other",
};

interface Clip {
  audio: Blob;
  seconds: number;
}

/** Taken as the dialog opens, so that what is said while the player types does not replace it. */
function takeClips(): Map<string, Clip> {
  const heard = [...(chat.value?.tapes ?? [])].filter(([, tape]) => tape.seconds > 0);
  return new Map(heard.map(([player, tape]) => [player, { audio: tape.wav(), seconds: tape.seconds }]));
}

function Preview({ audio }: { audio: Blob }) {
  const url = useObjectUrl(audio);
  // biome-ignore lint/a11y/useMediaCaption: There is no transcript of a voice chat.
  return <audio controls src={url} aria-label="The recording" />;
}

function Sent({ attached, onClose }: { attached: boolean; onClose(): void }) {
  const done = useRef<HTMLButtonElement>(null);
  useEffect(() => done.current?.focus(), []);
  return (
    <>
      <div class="note report-sent" role="status">
        <Icon name="check" />
        <p>
          <strong>Your report was sent{attached && ", with the recording"}.</strong>A moderator will look at
          it. The player is not told who reported them.
        </p>
      </div>
      <div class="button-row">
        <button type="button" class="button primary" ref={done} onClick={onClose}>
          Done
        </button>
      </div>
    </>
  );
}

interface Props {
  match: string;
  /** With several, the player chooses one. */
  people: Person[];
  onClose(): void;
}

export function ReportDialog({ match, people, onClose }: Props) {
  const [clips] = useState(takeClips);
  const only = people.length === 1 ? people[0] : undefined;
  const [player, setPlayer] = useState(only?.player);
  const [kind, setKind] = useState<ReportKind>();
  const [text, setText] = useState("");
  const [attachChoice, setAttachChoice] = useState<boolean>();
  const [sent, setSent] = useState(false);
  const [missing, setMissing] = useState<string>();
  const filed = useRef(false);
  const { sends, sending, failure } = useSending(
    (error) => `${filed.current ? "The report was sent, but not its recording. " : ""}${explain(error)}`,
  );
  const clip = clips.get(player ?? "");
  const attach = clip !== undefined && (attachChoice ?? (kind !== undefined && SPOKEN.includes(kind)));

  const send = sends(async (request_id) => {
    if (player === undefined || kind === undefined) return;
    filed.current = false;
    const report = await createReport({ request_id, player, match, kind, text: text.trim() });
    filed.current = true;
    if (attach) {
      await attachRecording(report, clip.audio).catch((error) => {
        // An earlier try got through, and its answer was lost.
        if (!refusedWith(error, "already_recorded")) throw error;
      });
    }
    setSent(true);
  });

  function submit(event: Event) {
    event.preventDefault();
    if (player === undefined) return setMissing("Choose whom to report.");
    if (kind === undefined) return setMissing("Choose what happened.");
    setMissing(undefined);
    return send(event);
  }

  return (
    <Dialog title={`Report ${only?.name ?? "a player"}`} onClose={onClose}>
      {sent ? (
        <Sent attached={attach} onClose={onClose} />
      ) : (
        <form class="report-form" onSubmit={submit}>
          {!only && (
            <fieldset>
              <legend>Who</legend>
              {people.map((person) => (
                <label key={person.seat}>
                  <input
                    type="radio"
                    name="player"
                    checked={person.player === player}
                    onChange={() => setPlayer(person.player)}
                  />
                  <PlayerName of={person} />
                </label>
              ))}
            </fieldset>
          )}
          <fieldset>
            <legend>What happened</legend>
            {(Object.keys(KINDS) as ReportKind[]).map((option) => (
              <label key={option}>
                <input type="radio" name="kind" checked={option === kind} onChange={() => setKind(option)} />
                {KINDS[option]}
              </label>
            ))}
          </fieldset>
          <label class="report-text">
            <span>Details (optional)</span>
            <textarea
              class="field"
              maxLength={LONGEST_TEXT}
              value={text}
              onInput={(event) => setText(event.currentTarget.value)}
            />
          </label>
          {clip && (
            <div class="report-clip">
              <label>
                <input type="checkbox" checked={attach} onChange={() => setAttachChoice(!attach)} />
                Attach what you last heard them say ({counted(Math.ceil(clip.seconds), "second")})
              </label>
              <Preview audio={clip.audio} />
            </div>
          )}
          <p class="failure" role="alert">
            {missing ?? failure}
          </p>
          <div class="button-row">
            <button type="button" class="button" onClick={onClose}>
              Cancel
            </button>
            <button type="submit" class="button primary" aria-disabled={sending}>
              {sending && <span class="spinner" />} Send report
            </button>
          </div>
        </form>
      )}
    </Dialog>
  );
}
