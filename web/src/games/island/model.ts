// Island's view and moves, as the server's games/island/ defines them.

/** An index into `RESOURCES` and into `Cards`. */
export type Resource = number;
export type Cards = readonly number[];
export type Piece = "road" | "settlement" | "city";
export type Purchase = Piece | "card";
export type Development = "knight" | "point" | "road_building" | "plenty" | "monopoly";
export type Award = "longest_road" | "largest_army";

export interface Options {
  target: number;
  turn_limit: number;
  robber_roll: number;
  safe_cards: number;
  discard_percent: number;
  robber_spares: number;
  dice: "deck" | "ordinary";
  bank: number;
  bank_shown: number;
  bank_rate: number;
  port_rate: number;
  resource_port_rate: number;
  costs: Record<Purchase, Cards>;
  settlement_points: number;
  city_points: number;
  settlement_yield: number;
  city_yield: number;
  cards_per_turn: number;
  free_roads: number;
  plenty: number;
  largest_army: number;
  longest_road: number;
  award_points: number;
}

export interface Pieces {
  roads: number[];
  settlements: number[];
  cities: number[];
}

export interface Board {
  terrain: (Resource | null)[];
  numbers: number[];
  ports: { edge: number; resource: Resource | null }[];
  robber: number;
  pieces: Pieces[];
}

export interface Offer {
  number: number;
  give: Cards;
  take: Cards;
  accepted: number[];
  declined: number[];
}

export interface SeatFacts {
  points: number;
  point_cards: number | null;
  resource_cards: number;
  development_cards: number;
  knights: number;
  road_length: number;
  roads_left: number;
  settlements_left: number;
  cities_left: number;
  owes: number;
}

export type Happening = { seat: number } & (
  | { type: "rolled"; dice: [number, number]; short: Resource[] }
  | { type: "collected"; cards: Cards }
  | { type: "discarded"; count: number; cards: Cards | null }
  | { type: "robber_moved"; hex: number }
  | { type: "robbed"; victim: number; resource: Resource | null }
  | { type: "built"; piece: Piece; at: number }
  | { type: "bought"; card: Development | null }
  | { type: "played"; card: Development }
  | { type: "monopolised"; resource: Resource; taken: number[] }
  | { type: "offered"; give: Cards; take: Cards }
  | { type: "lacked"; short: Resource[] }
  | { type: "offer_closed"; withdrawn: boolean }
  | { type: "traded"; partner: number | null; gave: Cards; took: Cards }
  | { type: "award_won" | "award_lost"; award: Award }
  | { type: "turn_ended" | "won" }
);

export interface View {
  seat: number | null;
  options: Options;
  board: Board;
  order: number[];
  turn: number;
  turn_number: number;
  phase: "opening_settlement" | "opening_road" | "roll" | "discard" | "robber" | "main" | "over";
  dice: [number, number] | null;
  rolled: boolean;
  plays_left: number;
  free_roads: number;
  offer: Offer | null;
  offers_left: number;
  hand: Cards;
  cards: { card: Development; new: boolean; playable: boolean }[];
  rates: Cards;
  /** Each pile as far as it is known. One that is not known to be shorter is `options.bank_shown`. */
  bank: Cards;
  cards_left: number;
  players: SeatFacts[];
  longest_road: number | null;
  largest_army: number | null;
  log: Happening[];
  log_start: number;
}

export type Move =
  | { type: "roll" | "buy_card" | "knight" | "road_building" | "forgo_roads" | "end_turn" }
  | { type: "discard" | "plenty"; cards: Cards }
  | { type: "robber"; hex: number; victim: number | null }
  | { type: "road"; edge: number }
  | { type: "settlement" | "city"; corner: number }
  | { type: "monopoly"; resource: Resource }
  | { type: "bank_trade"; give: Resource; take: Resource }
  | { type: "offer"; give: Cards; take: Cards }
  | { type: "accept" | "decline" | "withdraw"; offer: number }
  | { type: "confirm"; offer: number; partner: number };

export type Play = (move: Move) => void;

export function allows(moves: Move[], type: Move["type"]): boolean {
  return moves.some((move) => move.type === type);
}
