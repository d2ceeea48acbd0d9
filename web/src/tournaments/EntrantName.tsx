import type { Entrant } from "../api/types";
import { PlayerName } from "../shell/PlayerName";
import "./entrant-name.css";

export function EntrantName({ of }: { of: Entrant }) {
  return (
    <span class="entrant-name">
      {of.players.map((player) => (
        <PlayerName key={player.id} of={player} />
      ))}
    </span>
  );
}

export function EntrantNames({ of }: { of: Entrant[] }) {
  return of.map((entrant, index) => (
    <span key={entrant.number}>
      {index > 0 && ", "}
      <EntrantName of={entrant} />
    </span>
  ));
}

export function namesOf(entrant: Entrant): string {
  return entrant.players.map(({ name }) => name).join(" and ");
}

export function entrantsNamed(entrants: Entrant[], typed: string): Entrant[] {
  const sought = typed.trim().toLowerCase();
  return entrants.filter((entrant) => namesOf(entrant).toLowerCase().includes(sought));
}
