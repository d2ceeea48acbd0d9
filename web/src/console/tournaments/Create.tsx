// The form for a new tournament. It offers only what the chosen mode and format can have.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { FORMAT_NAMES } from "../../tournaments/wording";
import { capitalised, ordinal } from "../../wording";
import { Action, type Entered } from "../Action";
import { SmallButton } from "../corrections/SideFields";
import { Choice, Field, Moment } from "../fields";
import { href } from "../route";
import { session, type Wire } from "../session";
import { modeName, UNITS } from "../terms";
import { type Tournament, tournaments } from "./api";
import { DRAWS, SEEDINGS } from "./formats";
import { MOST_PRIZES, requestOf, trace } from "./request";

type Mode = Wire["Mode"];
type Format = Tournament["format"];

const HINTS: Record<Format, string> = {
  knockout: "A bracket. One loss and you are out.",
  double_elimination: "A bracket with a second chance.",
  round_robin: "Everyone meets everyone.",
  swiss: "A set number of rounds, against others with your score.",
  arena: "As many games as you can play in a set time.",
};
const HOUR_MS = 3_600_000;
const LONGEST_ARENA = 30 * UNITS.day;

/** Those that were made for tournaments come first. */
export function tournamentModes(): Mode[] {
  const able =
    session.value?.modes.filter((mode) => mode.kind !== "solo" && mode.tournament_tables.length > 0) ?? [];
  return able.toSorted((a, b) => Number(b.kind === "tournament") - Number(a.kind === "tournament"));
}

function Group({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <fieldset class="setting-group">
      <legend>{title}</legend>
      {children}
    </fieldset>
  );
}

function Duration() {
  const [unit, setUnit] = useState(UNITS.minute);
  const units = (["minute", "hour", "day"] as const).map((own): [string, string] => [
    String(UNITS[own]),
    `${capitalised(own)}s`,
  ]);
  return (
    <>
      <Field
        label="Duration"
        name="lasts"
        type="number"
        required
        min={1}
        max={LONGEST_ARENA / unit}
        defaultValue="60"
        hint="Games still on at the end do not count."
      />
      <Choice label="Counted in" name="unit" options={units} onChange={(chosen) => setUnit(Number(chosen))} />
    </>
  );
}

function Play({ mode, format }: { mode: Mode; format: Format }) {
  const tables =
    format === "swiss" || format === "arena" ? mode.tournament_tables.toSorted((a, b) => a - b) : [2];
  const [table, setTable] = useState(tables.includes(2) ? 2 : mode.tournament_tables[0]);
  const [playoff, setPlayoff] = useState(false);
  const [draws, setDraws] = useState("replay");
  return (
    <Group title="Play">
      {format === "swiss" && (
        <Field
          label="Rounds"
          name="rounds"
          type="number"
          required
          min={1}
          max={50}
          defaultValue="5"
          hint="5 suit up to 32 entrants, and 7 up to 128."
        />
      )}
      {format === "arena" && <Duration />}
      {format === "round_robin" && (
        <Choice
          label="They meet"
          name="cycles"
          options={[
            ["1", "Once"],
            ["2", "Twice, changing seats"],
          ]}
        />
      )}
      {tables.length > 1 && (
        <Choice
          label="At a table"
          name="table_size"
          options={tables.map((size) => [String(size), String(size)])}
          initial={String(table)}
          onChange={(size) => setTable(Number(size))}
        />
      )}
      {format !== "arena" && table === 2 && (
        <Field
          label="Best of"
          name="best_of"
          type="number"
          required
          min={1}
          max={15}
          defaultValue="1"
          hint="The most matches in one pairing."
        />
      )}
      {format !== "arena" && <Choice label="Seeding" name="seeding" options={Object.entries(SEEDINGS)} />}
      {(format === "swiss" || format === "round_robin") && tables.includes(2) && (
        <Field
          label="Playoff places"
          name="playoff"
          type="number"
          min={2}
          max={256}
          placeholder="No playoff"
          hint="This many of the best go on to a knockout."
          onInput={(event) => setPlayoff(event.currentTarget.value !== "")}
        />
      )}
      {(format === "knockout" || format === "double_elimination" || playoff) && (
        <Choice
          label={playoff ? "After a draw in the playoff" : "After a draw"}
          name="draws"
          options={Object.entries(DRAWS)}
          initial={draws}
          onChange={setDraws}
          hint={draws === "replay" && "After three more draws, the better seed goes through."}
        />
      )}
    </Group>
  );
}

function Entry({ mode, format }: { mode: Mode; format: Format }) {
  const [who, setWho] = useState("anyone");
  const checksIn = format !== "arena" && mode.pace !== "correspondence" ? "yes" : "no";
  const ranked = session.value?.modes.some(({ game, ladder }) => game === mode.game && ladder !== null);
  return (
    <Group title="Entry">
      <Choice
        label="Who may enter"
        name="entry"
        options={[
          ["anyone", "Anyone"],
          ["limited", "Those who meet conditions"],
          ["invited", "Only those you add"],
        ]}
        onChange={setWho}
      />
      <Field label="Most entrants" name="max_entrants" type="number" min={2} placeholder="As many as fit" />
      {who === "limited" && ranked && (
        <>
          <Field label="Lowest rating" name="entry.min_rating" type="number" placeholder="Any" />
          <Field label="Highest rating" name="entry.max_rating" type="number" placeholder="Any" />
        </>
      )}
      {who === "limited" && (
        <Field
          label="Matches played"
          name="entry.min_matches"
          type="number"
          min={0}
          placeholder="Any"
          hint="At least this many, of this game."
        />
      )}
      <Choice
        key={checksIn}
        label="Check-in"
        name="check_in"
        options={[
          ["yes", "Needed"],
          ["no", "Not needed"],
        ]}
        initial={checksIn}
        hint="Entrants confirm shortly before it begins."
      />
    </Group>
  );
}

function Stakes({ mode }: { mode: Mode }) {
  const [places, setPlaces] = useState(0);
  return (
    <Group title="Ratings and prizes">
      {mode.ladder === null ? (
        <p class="quiet">This mode has no ladder. For a rated tournament, choose a ranked mode.</p>
      ) : (
        <Choice
          label="Rated"
          name="rated"
          options={[
            ["no", "No"],
            ["yes", "Yes"],
          ]}
          hint={`Whether its matches count on the ladder ${mode.ladder}.`}
        />
      )}
      <div class="prizes">
        {Array.from({ length: places }, (_, place) => (
          <Field
            key={place}
            label={`Coins for ${ordinal(place + 1)}`}
            name={`prizes.${place}`}
            type="number"
            required
            min={0}
            max={1_000_000}
          />
        ))}
      </div>
      <div class="tools">
        {places < MOST_PRIZES && <SmallButton onClick={() => setPlaces(places + 1)}>Add a prize</SmallButton>}
        {places > 0 && <SmallButton onClick={() => setPlaces(places - 1)}>Remove the last</SmallButton>}
      </div>
    </Group>
  );
}

function Settings({ modes, now }: { modes: Mode[]; now: number }) {
  const [mode, setMode] = useState(modes[0] as Mode);
  const [wanted, setWanted] = useState<Format>("knockout");
  const duel = mode.tournament_tables.includes(2);
  const formats: Format[] = duel ? (Object.keys(HINTS) as Format[]) : ["swiss", "arena"];
  const format = formats.includes(wanted) ? wanted : "swiss";
  return (
    <>
      <div class="setting-group">
        <Field label="Title" name="title" required maxLength={64} dir="auto" />
        <Moment
          label="Start"
          name="starts_at"
          initial={(Math.floor(now / HOUR_MS) + 2) * HOUR_MS}
          after={now}
          hint="In your own time zone."
        />
        <Choice
          label="Mode"
          name="mode"
          options={modes.map(({ id }) => [id, modeName(id)])}
          onChange={(chosen) => setMode(modes.find(({ id }) => id === chosen) ?? mode)}
        />
        <Choice
          key={duel}
          label="Format"
          name="format"
          options={formats.map((own) => [own, FORMAT_NAMES[own]])}
          initial={format}
          onChange={(chosen) => setWanted(chosen as Format)}
          hint={HINTS[format]}
        />
      </div>
      <Play key={`${format} ${mode.tournament_tables}`} mode={mode} format={format} />
      <Entry mode={mode} format={format} />
      <Stakes mode={mode} />
    </>
  );
}

async function create(entered: Entered, requestId: string) {
  location.hash = href("tournaments", (await tournaments.create(requestOf(entered, requestId))).id);
}

/** `now` is the hall's time, if it is known. */
export function Create({ now }: { now?: string }) {
  return (
    <Action
      label="New tournament"
      look="primary"
      question="New tournament"
      confirm="Create"
      run={create}
      trace={trace}
      done="Registration is open."
    >
      <Settings modes={tournamentModes()} now={now ? Date.parse(now) : Date.now()} />
    </Action>
  );
}
