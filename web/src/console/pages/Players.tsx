import { useState } from "preact/hooks";
import { Icon } from "../../art/Icon";
import { Placeholder } from "../../shell/Placeholder";
import { api } from "../api";
import { PlayerLink } from "../cells";
import { Heading } from "../Headings";
import { href } from "../route";
import { PagedTable, useListing } from "../Table";

function Found({ search }: { search: string }) {
  return (
    <PagedTable
      label="Players"
      listing={useListing(api.players(search))}
      columns={{ Player: (player) => <PlayerLink to={player} />, Id: (player) => <code>{player.id}</code> }}
      empty={
        <Placeholder icon="search" title="Nobody found">
          <p>Try a shorter part of the nickname, or the whole account name.</p>
          {/^[\w.:@|+=-]+$/.test(search) && (
            <a class="link" href={href("matches", search)}>
              Look for a match with this id
            </a>
          )}
        </Placeholder>
      }
    />
  );
}

export function Players() {
  const [search, setSearch] = useState("");
  function submit(event: Event) {
    event.preventDefault();
    setSearch(String(new FormData(event.currentTarget as HTMLFormElement).get("search")).trim());
  }
  return (
    <>
      <Heading title="Players">
        Find one by id, by their whole account name, or by part of their nickname.
      </Heading>
      <form class="finder" onSubmit={submit}>
        <input
          class="field"
          type="search"
          name="search"
          aria-label="Name or id"
          placeholder="Name or id"
          maxLength={128}
        />
        <button type="submit" class="button primary">
          <Icon name="search" /> Find
        </button>
      </form>
      <Found key={search} search={search} />
    </>
  );
}
