// The routes for a player's own account and friends.
import type { Schemas } from "../client";
import { client } from "./player";

/** What comes back from a provider, with the secret that this browser was given on the way there. */
export type ProviderAnswer = Schemas["ProviderAnswer"];

export const accounts = {
  signIn: (name: string, password: string) => client.post("/sign-in", { body: { name, password } }),
  checkRecovery: (code: string) => client.post("/recover/check", { body: { code } }),
  recover: (code: string, name: string, password: string) =>
    client.post("/recover", { body: { code, name, password } }),
  signOut: () => client.delete("/me/token"),
  signOutEverywhere: () => client.delete("/me/tokens"),

  signIns: () => client.get("/me/sign-ins"),
  setPassword: (name: string, password: string, current?: string) =>
    client.put("/me/password", { body: { name, password, current } }),
  unlink: (provider_id: string) => client.delete("/me/sign-ins/{provider_id}", { provider_id }),

  providers: () => client.get("/providers"),
  start: (provider_id: string) => client.post("/providers/{provider_id}/start", { provider_id }),
  signInWith: (provider_id: string, body: ProviderAnswer) =>
    client.post("/providers/{provider_id}/sign-in", { provider_id, body }),
  link: (provider_id: string, body: ProviderAnswer) =>
    client.post("/providers/{provider_id}/link", { provider_id, body }),

  change: (body: { name?: string; avatar?: string }) => client.patch("/me", { body }),
  export: () => client.get("/me/export"),
  delete: () => client.delete("/me"),

  friends: () => client.get("/me/friends"),
  addFriend: (player_id: string) => client.put("/me/friends/{player_id}", { player_id }),
  removeFriend: (player_id: string) => client.delete("/me/friends/{player_id}", { player_id }),
};
