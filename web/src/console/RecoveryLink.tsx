import { Action } from "./Action";
import { api } from "./api";
import { Reason } from "./fields";

export function RecoveryLink({ player, onMade }: { player: string; onMade(link: string): void }) {
  async function create(reason: string) {
    const { code } = await api.createRecoveryCode(player, reason);
    onMade(`${location.origin}/#/recover?code=${code}`);
  }
  return (
    <Action
      label="Recovery link"
      look=""
      question="Make a recovery link?"
      confirm="Make the link"
      run={(entered) => create(entered("reason"))}
    >
      <p>
        It is for a player who has lost their password or their browser. Whoever opens it sets a new password
        and <strong>takes over this account</strong>, so first make sure who is asking.
      </p>
      <p>
        Using it signs out every device and unlinks every provider. It works once, for up to 24 hours, and
        replaces any earlier link.
      </p>
      <Reason>How you know that it is them. It goes into the audit log.</Reason>
    </Action>
  );
}
