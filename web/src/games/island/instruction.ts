// The one line that says what to do now, or who is being waited for.
import type { Match } from "../../api/types";
import { sideName } from "../../table/sides";
import { capitalised, counted } from "../../wording";
import { listed } from "./cards";
import { allows, type Move, type View } from "./model";
import type { Placing, Spot } from "./spots";

const PHASES = {
  opening_settlement: ["Opening", "is placing a settlement"],
  opening_road: ["Opening", "is placing a road"],
  roll: ["Roll", "is about to roll"],
  discard: ["Discard", "is waiting"],
  robber: ["Robber", "is moving the robber"],
  main: ["Build", "is trading and building"],
  over: ["Over", ""],
} as const;

export function phaseName(view: View): string {
  return view.offer ? "Offer" : PHASES[view.phase][0];
}

export function awaited(match: Match, view: View): string {
  const name = (seat: number) => (seat === view.seat ? "you" : sideName(match, seat));
  if (view.phase === "over") return "The match is over";
  const owing = view.players.flatMap(({ owes }, seat) => (owes > 0 ? name(seat) : []));
  if (owing.length > 0) return `Waiting for ${listed(owing)} to discard`;
  if (view.turn === view.seat) return "Your turn";
  return `${name(view.turn)} ${view.offer ? "has made an offer" : PHASES[view.phase][1]}`;
}

function placement(view: View, placing: Placing): string {
  if (placing === "robber") return "Move the robber to a marked hex";
  if (view.phase === "opening_road") return "Place a road from your new settlement";
  if (view.phase === "opening_settlement") {
    const second = view.board.pieces[view.turn]?.settlements.length === 1;
    return second ? "Place your second settlement: it pays at once" : "Place your first settlement";
  }
  if (view.free_roads > 0) return `Lay ${counted(view.free_roads, "free road")}`;
  return placing === "city"
    ? "Choose the settlement that becomes a city"
    : `Choose where the ${placing} goes`;
}

export function instruction(view: View, moves: Move[], placing: Placing | null, picked?: Spot): string {
  if (placing && picked) {
    return `${capitalised(placing)} ${picked.name}${picked.moves.length > 1 ? ". Rob whom?" : "?"}`;
  }
  if (placing) return placement(view, placing);
  if (allows(moves, "discard")) return "Choose the cards to discard";
  if (allows(moves, "decline")) return "Accept or decline the offer";
  if (allows(moves, "confirm")) return "Confirm the trade, or withdraw";
  if (allows(moves, "withdraw")) return "Waiting for answers to your offer";
  if (allows(moves, "roll")) return moves.length > 1 ? "Your turn: roll, or play a card" : "Your turn: roll";
  const builds = (["road", "settlement", "city", "buy_card"] as const).some((type) => allows(moves, type));
  return builds ? "Build, trade or end your turn" : "Trade, or end your turn";
}
