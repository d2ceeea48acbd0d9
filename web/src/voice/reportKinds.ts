// Apart from `reports`, since the console must not load the player's token.
import type { Schemas } from "../client";

export type ReportKind = Schemas["ReportRequest"]["kind"];

/** What is done by voice. */
export const SPOKEN: ReportKind[] = ["swearing", "insults", "hinting"];
