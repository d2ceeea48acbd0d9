import { Stale } from "../../shell/Placeholder";
import { FORMAT_NAMES } from "../../tournaments/wording";
import { capitalised } from "../../wording";
import { TournamentLink, When } from "../cells";
import { Section } from "../Headings";
import { Table } from "../Table";
import { modeName } from "../terms";
import { useReading } from "../useReading";
import { tournaments } from "./api";

export function Schedules() {
  const loading = useReading(tournaments.schedules, []);
  if (!loading.value?.schedules.length) return null;
  return (
    <Section title="Recurring">
      <p class="quiet">These are set in the rulebook. Cancelling one skips that date, and opens the next.</p>
      <Stale loading={loading} />
      <Table
        label="Schedules"
        rows={loading.value.schedules}
        columns={{
          Title: ({ upcoming }) => <TournamentLink to={upcoming} />,
          Format: ({ upcoming }) => FORMAT_NAMES[upcoming.format],
          Mode: ({ upcoming }) => modeName(upcoming.mode),
          Repeats: ({ every, at, zone }) =>
            `Every ${every === "day" ? every : capitalised(every)} at ${at} ${zone}`,
          Next: ({ upcoming }) => <When at={upcoming.starts_at} />,
        }}
      />
    </Section>
  );
}
