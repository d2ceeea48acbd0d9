// The routes for challenges.
import type { Schemas } from "../client";
import { client } from "./player";

export const challengeRoutes = {
  create: (body: Schemas["ChallengeRequest"]) => client.post("/challenges", { body }),
  read: (challenge_id: string) => client.get("/challenges/{challenge_id}", { challenge_id }),
  accept: (challenge_id: string) => client.post("/challenges/{challenge_id}/accept", { challenge_id }),
  decline: (challenge_id: string) => client.post("/challenges/{challenge_id}/decline", { challenge_id }),
  cancel: (challenge_id: string) => client.delete("/challenges/{challenge_id}", { challenge_id }),
};
