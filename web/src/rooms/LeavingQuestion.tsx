import { useEffect } from "preact/hooks";
import type { Room } from "../api/types";
import { Confirm } from "../shell/Confirm";
import { player } from "../state/live";
import { leavingRoom, membersOf } from "../state/room";
import { route } from "../state/route";

export function Loss({ room }: { room: Room }) {
  if (room.host !== player.value?.id) return <>You will give up your seat in it.</>;
  if (membersOf(room).length === 1) return <>Your room will close, and its link will stop working.</>;
  return <>You will give up your place in it, and someone else will become its host.</>;
}

/** Asks before another room or a search takes the player out of their own. */
export function LeavingQuestion() {
  const close = () => (leavingRoom.value = null);
  useEffect(() => close, [route.value]);
  const asked = leavingRoom.value;
  if (asked === null) return null;
  return (
    <Confirm
      question={`Leave room ${asked.from.code}?`}
      action="Leave my room"
      onConfirm={asked.proceed}
      onClose={close}
    >
      <Loss room={asked.from} />
    </Confirm>
  );
}
