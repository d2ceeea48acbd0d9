import { useState } from "preact/hooks";
import { api } from "../api";
import { Choice, Field } from "../fields";
import { useReading } from "../useReading";

const CHOSEN_ID = /^(?!lh_)[\w.:@|+=-]+$/;

interface Props {
  label: string;
  name: string;
  /** Offers to make a player with the typed id, as a game that has its own accounts may need. */
  makes?: boolean;
}

/** Finds a player by name or id. The field `name` holds the id, and the form waits until there is one. */
export function PlayerChoice({ label, name, makes }: Props) {
  const [search, setSearch] = useState("");
  const read = async () => ({
    search,
    ...(search ? await api.players(search)(null) : { items: [], next: null }),
  });
  const { value, failure } = useReading(read, [search]);
  const found = value?.search === search ? value : undefined;
  // Enter takes the first, which should be Ann and not Anna when "Ann" was typed.
  const exact = ({ id, name }: { id: string; name: string }) =>
    Number(id === search || name.toLowerCase() === search.toLowerCase());
  const players = found?.items.toSorted((a, b) => exact(b) - exact(a)) ?? [];
  const options = players.map(({ id, name, simulated }): [string, string] => [
    id,
    `${name} (${simulated ? "simulated, " : ""}${id})`,
  ]);
  if (found && makes && CHOSEN_ID.test(search) && !players.some(({ id }) => id === search)) {
    options.push([search, `A new player with the id ${search}`]);
  }
  const none = found ? "Nobody has that name or id" : "Looking…";
  return (
    <>
      <Field
        label={label}
        name={`${name}-search`}
        type="search"
        required
        maxLength={128}
        placeholder="Name or id"
        onInput={(event) => setSearch(event.currentTarget.value.trim())}
      />
      {search !== "" && (
        <Choice
          key={options[0]?.[0]}
          label="Found"
          name={name}
          required
          options={options.length > 0 ? options : [["", none]]}
          hint={failure?.text ?? (found?.next && "There are more. Type more of the name.")}
        />
      )}
    </>
  );
}
