import { client } from "../api/player";
import type { Schemas } from "../client";

export const LONGEST_TEXT = 500;

/** Gives the report's id. */
export async function createReport(body: Schemas["ReportRequest"]) {
  return (await client.post("/reports", { body })).id;
}

export function attachRecording(report_id: string, body: Blob) {
  return client.put("/reports/{report_id}/recording", { report_id, body });
}
