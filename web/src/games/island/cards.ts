// Counting resource cards, and what every card is called.
import { counted } from "../../wording";
import type { Award, Cards, Development, Options, Resource, View } from "./model";

export const RESOURCES = ["wood", "brick", "wool", "grain", "ore"];
export const NOTHING: Cards = RESOURCES.map(() => 0);

export const DEVELOPMENTS: Record<Development, { title: string; effect(options: Options): string }> = {
  knight: { title: "Knight", effect: () => "Move the robber and take a card." },
  road_building: {
    title: "Road building",
    effect: ({ free_roads }) => `Lay ${counted(free_roads, "road")} for nothing.`,
  },
  plenty: { title: "Plenty", effect: ({ plenty }) => `Take ${counted(plenty, "card")} from the bank.` },
  monopoly: { title: "Monopoly", effect: () => "Take all of one resource from everyone." },
  point: { title: "Point", effect: () => "Worth a point, and hidden until the end." },
};

export const AWARDS: Record<Award, string> = { longest_road: "longest road", largest_army: "largest army" };

export function only(resource: Resource, count = 1): Cards {
  return NOTHING.with(resource, count);
}

export function total(cards: Cards): number {
  return cards.reduce((sum, count) => sum + count, 0);
}

export function plus(cards: Cards, more: Cards, times = 1): Cards {
  return cards.map((count, resource) => count + times * (more[resource] ?? 0));
}

export function lacking(hand: Cards, price: Cards): Cards {
  return plus(price, hand, -1).map((count) => Math.max(0, count));
}

/** The size of a pile, or null while it lies face down. */
export function inBank({ bank, options }: View, resource: Resource): number | null {
  const pile = bank[resource] ?? 0;
  return pile < options.bank_shown || options.bank_shown >= options.bank ? pile : null;
}

/** Such as "1 left", or the resource's name if its pile's size is not known. */
export function bankNote(view: View, resource: Resource): string {
  const pile = inBank(view, resource);
  return pile === null ? (RESOURCES[resource] ?? "") : `${pile} left`;
}

const LIST = new Intl.ListFormat("en-GB");

export function listed(items: string[]): string {
  return LIST.format(items);
}

export function inWords(cards: Cards): string {
  return listed(cards.flatMap((count, resource) => (count ? `${count} ${RESOURCES[resource]}` : [])));
}
