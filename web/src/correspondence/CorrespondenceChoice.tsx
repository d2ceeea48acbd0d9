import { Choice } from "../menu/Choice";
import { openSearches } from "../state/correspondence";
import { go } from "../state/route";
import { counted } from "../wording";
import { useCorrespondence } from "./useCorrespondence";

/** The menu's way to the list, with the number of matches that wait for the player. */
export function CorrespondenceChoice() {
  const matches = useCorrespondence().value?.matches;
  const due = matches?.filter((match) => match.your_turn).length ?? 0;
  const searches = openSearches.value.length;
  const facts = [
    matches?.length && counted(matches.length, "game"),
    searches && counted(searches, "open search"),
  ].filter(Boolean);
  return (
    <Choice
      icon="history"
      title="Correspondence"
      line={facts.join(" · ") || (matches ? "No games yet" : "…")}
      figure={due > 0 ? `${due} to play` : undefined}
      onClick={() => go({ screen: "correspondence" })}
    />
  );
}
