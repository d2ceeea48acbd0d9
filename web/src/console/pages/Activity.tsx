import { useState } from "preact/hooks";
import { Options } from "../../shell/Options";
import { Stale, Unloaded } from "../../shell/Placeholder";
import { countdown, whole } from "../../wording";
import { api } from "../api";
import { BarChart } from "../BarChart";
import { Figures, When } from "../cells";
import { Heading, Section } from "../Headings";
import type { Wire } from "../session";
import { Table } from "../Table";
import { length, modeName, UNITS } from "../terms";
import { useReading } from "../useReading";

const REFRESH_MS = 5000;
const HOURS = [1, 6, 24, 168];

type Mode = Wire["ModeActivity"];

const total = <T,>(rows: T[], of: (row: T) => number) => rows.reduce((sum, row) => sum + of(row), 0);
const started = (mode: Mode) => total(mode.periods, (period) => period.started);
const givenUp = (mode: Mode) => total(mode.periods, (period) => period.given_up);
const waited = (seconds: number | null) => (seconds === null ? "–" : countdown(seconds));

function Charts({ modes }: { modes: Mode[] }) {
  // It opens on the busiest mode, and stays there when another overtakes it.
  const [chosen, choose] = useState(() => modes.toSorted((a, b) => started(b) - started(a))[0]?.mode);
  const periods = modes.find(({ mode }) => mode === chosen)?.periods ?? [];
  const [first, second] = periods.map(({ at }) => Date.parse(at) / 1000);
  if (first === undefined || second === undefined) return null;
  const select = (
    <select
      class="field"
      aria-label="Mode"
      value={chosen}
      onChange={(event) => choose(event.currentTarget.value)}
    >
      {modes.map(({ mode }) => (
        <option key={mode} value={mode}>
          {modeName(mode)}
        </option>
      ))}
    </select>
  );
  return (
    <Section title="Over time" tools={select}>
      <div class="charts">
        <BarChart
          title={`Play per ${countdown(second - first).replace(/ 0 \w+$/, "")}`}
          series={["Matches started", "Searches given up"]}
          bars={periods.map(({ at, started, given_up }) => ({
            at,
            values: [started || null, given_up || null],
          }))}
          empty="Nothing was played in this time."
        />
        <BarChart
          title="Wait for a match"
          series={["Median, in seconds"]}
          bars={periods.map(({ at, median_wait_seconds }) => ({ at, values: [median_wait_seconds] }))}
          empty="No search was matched in this time."
        />
      </div>
    </Section>
  );
}

function Now({ online, modes }: Wire["Activity"]) {
  const waits = modes.flatMap((mode) => mode.longest_wait_seconds ?? []);
  return (
    <Figures
      of={{
        Online: whole(online),
        Tables: whole(total(modes, (mode) => mode.tables)),
        Searching: whole(total(modes, (mode) => mode.waiting)),
        "Longest wait": waited(waits.length > 0 ? Math.max(...waits) : null),
      }}
    />
  );
}

export function Activity() {
  const [hours, setHours] = useState(24);
  const loading = useReading(() => api.activity(hours), [hours], REFRESH_MS);
  const activity = loading.value;
  const name = (span: number) => length(span * UNITS.hour);
  return (
    <>
      <Heading
        title="Activity"
        tools={<Options label="Time shown" options={HOURS} value={hours} name={name} onChange={setHours} />}
      >
        Refreshed every {length(REFRESH_MS / 1000)}. {activity && <When at={activity.now} />}
      </Heading>
      {activity === undefined ? (
        <Unloaded loading={loading} what="the activity" />
      ) : (
        <>
          <Stale loading={loading} />
          <Now {...activity} />
          <Charts modes={activity.modes} />
          <Section title="Modes in use">
            <Table
              label="Modes in use"
              rows={activity.modes.filter(
                (mode) => mode.tables || mode.waiting || started(mode) || givenUp(mode),
              )}
              empty="Nobody has searched or played in this time."
              columns={{
                Mode: (mode) => modeName(mode.mode),
                "Tables now": (mode) => whole(mode.tables),
                "Searching now": (mode) => whole(mode.waiting),
                "Longest wait now": (mode) => waited(mode.longest_wait_seconds),
                Started: (mode) => whole(started(mode)),
                "Given up": (mode) => whole(givenUp(mode)),
              }}
            />
          </Section>
        </>
      )}
    </>
  );
}
