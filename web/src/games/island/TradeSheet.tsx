import { useState } from "preact/hooks";
import { Options } from "../../shell/Options";
import { bankNote, inWords, NOTHING, only, RESOURCES, total } from "./cards";
import { allows, type Move, type Play, type Resource, type View } from "./model";
import { CardPicker, KindPicker } from "./Pickers";
import { Sheet, Submit } from "./Sheet";

interface Props {
  view: View;
  moves: Move[];
  play: Play;
}

function WithBank({ view, moves, play }: Props) {
  const trades = moves.filter((move) => move.type === "bank_trade");
  const [give, setGive] = useState<Resource | null>(null);
  const [take, setTake] = useState<Resource | null>(null);
  const trade = trades.find((move) => move.give === give && move.take === take);
  let obstacle = give === null ? "Choose what to give" : "Choose what to get";
  if (trades.length === 0) obstacle = "You have too few of any one kind";
  return (
    <>
      <KindPicker
        label="You give, at your best rate"
        value={give}
        note={(resource) => `${view.rates[resource]}:1\nhave ${view.hand[resource]}`}
        open={(resource) => trades.some((move) => move.give === resource)}
        onChange={setGive}
      />
      <KindPicker
        label="You get one"
        value={take === give ? null : take}
        note={(resource) => bankNote(view, resource)}
        open={(resource) => trades.some((move) => move.take === resource) && resource !== give}
        onChange={setTake}
      />
      <Submit obstacle={trade ? null : obstacle} onClick={() => trade && play(trade)}>
        {trade &&
          `Trade ${inWords(only(trade.give, view.rates[trade.give]))} for ${inWords(only(trade.take))}`}
      </Submit>
    </>
  );
}

function WithPlayers({ view, play }: Props) {
  const [give, setGive] = useState(NOTHING);
  const [take, setTake] = useState(NOTHING);
  const held = (resource: Resource) => view.hand[resource] ?? 0;
  const mostHeld = Math.max(1, ...view.players.map((player) => player.resource_cards));
  function obstacle() {
    if (view.offers_left === 0) return "No offers left in this turn";
    if (total(give) === 0) return "Choose what to give";
    return total(take) === 0 ? "Choose what to get" : null;
  }
  return (
    <>
      <CardPicker
        label="You give"
        value={give}
        note={(resource) => `have ${held(resource)}`}
        open={(resource) => !take[resource] && (give[resource] ?? 0) < held(resource)}
        onChange={setGive}
      />
      <CardPicker
        label="You get"
        value={take}
        note={(resource) => RESOURCES[resource] ?? ""}
        open={(resource) => !give[resource] && total(take) < mostHeld}
        onChange={setTake}
      />
      <Submit obstacle={obstacle()} onClick={() => play({ type: "offer", give, take })}>
        Make the offer ({view.offers_left} left)
      </Submit>
    </>
  );
}

export function TradeSheet({ onClose, ...props }: Props & { onClose(): void }) {
  const [partner, setPartner] = useState(allows(props.moves, "bank_trade") ? "Bank" : "Players");
  return (
    <Sheet title="Trade" onClose={onClose}>
      <Options
        label="Trade with"
        options={["Bank", "Players"]}
        value={partner}
        name={String}
        onChange={setPartner}
      />
      {partner === "Bank" ? <WithBank {...props} /> : <WithPlayers {...props} />}
    </Sheet>
  );
}
