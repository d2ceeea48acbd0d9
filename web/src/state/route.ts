import { signal } from "@preact/signals";
import "./tokenFromLink";

const PLAIN = [
  "search",
  "games",
  "correspondence",
  "rooms",
  "tournaments",
  "profile",
  "friends",
  "party",
  "blocks",
  "scores",
  "wallet",
  "shop",
] as const;
const WITH_ID = [
  "table",
  "replay",
  "room",
  "join",
  "party-link",
  "challenge",
  "tournament",
  "board",
  "season",
] as const;

/** A tournament's `team` is the code in a friend's invitation. */
export type Route =
  | { screen: "menu" | (typeof PLAIN)[number] }
  | { screen: (typeof WITH_ID)[number]; id: string; team?: string }
  | { screen: "guide"; id: string; chapter?: string };

/** A game's own server may escape its ids in a link. */
function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

function parse(hash: string): Route {
  const [, name, id, team] = hash.split("/").map(decoded);
  if (name === "guide" && id) return { screen: "guide", id, chapter: team };
  const plain = PLAIN.find((screen) => screen === name);
  const screen = WITH_ID.find((screen) => screen === name);
  if (screen && id) return team ? { screen, id, team } : { screen, id };
  return { screen: plain ?? "menu" };
}

export function href(to: Route): string {
  if (to.screen === "guide") return `#/guide/${to.id}${to.chapter ? `/${to.chapter}` : ""}`;
  if ("id" in to) return `#/${to.screen}/${to.id}${to.team ? `/${to.team}` : ""}`;
  return to.screen === "menu" ? "#/" : `#/${to.screen}`;
}

/** The whole address, to send to a friend. */
export function linkTo(to: Route): string {
  return new URL(href(to), location.href).href;
}

export const route = signal(parse(location.hash));

let guard: ((to: Route) => void) | null = null;

/** Until the returned function is called, links and the browser's Back lead to `ask` and not off the screen. */
export function guardRoute(ask: (to: Route) => void): () => void {
  guard = ask;
  return () => {
    if (guard === ask) guard = null;
  };
}

addEventListener("hashchange", () => {
  const [from, to] = [route.peek(), parse(location.hash)];
  if (guard === null || href(to) === href(from)) {
    route.value = to;
    return;
  }
  // The address has changed already, and can only be put back.
  history.pushState(null, "", href(from));
  guard(to);
});

/** Goes on without leaving the present screen in the history. */
export function redirect(to: Route) {
  history.replaceState(null, "", href(to));
  route.value = to;
}

/** Searches and tables are replaced in the history, so that Back never leads to one that is over. */
export function go(to: Route) {
  const { screen } = route.peek();
  if (screen === "search" || screen === "table") return redirect(to);
  history.pushState(null, "", href(to));
  route.value = to;
}
