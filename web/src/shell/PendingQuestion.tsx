import { useEffect } from "preact/hooks";
import { pendingQuestion } from "../state/question";
import { route } from "../state/route";
import { Confirm } from "./Confirm";

export function PendingQuestion() {
  const close = () => (pendingQuestion.value = null);
  useEffect(() => close, [route.value]);
  const asked = pendingQuestion.value;
  if (asked === null) return null;
  return (
    <Confirm question={asked.question} action={asked.action} onConfirm={asked.proceed} onClose={close}>
      {asked.cost}
    </Confirm>
  );
}
