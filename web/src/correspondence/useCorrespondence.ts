import { client } from "../api/player";
import { setServerTime } from "../state/clock";
import { correspondenceNews } from "../state/correspondence";
import { player } from "../state/live";
import { useLoading } from "../state/loading";

/** The player's correspondence matches, their own turns first. They are read again whenever one changes. */
export function useCorrespondence() {
  const player_id = player.value?.id ?? "";
  return useLoading(async () => {
    const list = await client.get("/players/{player_id}/correspondence", { player_id });
    setServerTime(list.now);
    return list;
  }, [player_id, correspondenceNews.value]);
}
