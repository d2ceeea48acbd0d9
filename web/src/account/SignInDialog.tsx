import { useState } from "preact/hooks";
import { accounts } from "../api/accounts";
import { api } from "../api/routes";
import type { Player } from "../api/types";
import { Icon } from "../art/Icon";
import { Dialog } from "../shell/Dialog";
import { token } from "../state/identity";
import { useLoading } from "../state/loading";
import { useSending } from "../state/sending";
import { counted } from "../wording";
import { Field } from "./Field";
import { visitProvider } from "./providerRedirect";
import "./account.css";

export function LeftBehind({ guest, then = "" }: { guest: Player; then?: string }) {
  const played = useLoading(() => api.statistics(guest.id), []).value?.modes ?? [];
  const matches = played.reduce((sum, mode) => sum + mode.matches, 0);
  return (
    <div class="note" data-kind="warning">
      <Icon name="warning" />
      <p>
        <strong>
          You would leave <bdi>{guest.name}</bdi> behind for good
        </strong>
        This guest’s {matches > 0 && `${counted(matches, "match", "matches")}, `}scores, coins and friends do
        not move to another account. To keep them, close this and link a sign-in{then}.
      </p>
    </div>
  );
}

/** `guest` is the player in this browser, if they have no way to get back in. */
export function SignInDialog({ guest, onClose }: { guest?: Player; onClose(): void }) {
  const [name, setName] = useState("");
  const [password, setPassword] = useState("");
  const providers = useLoading(accounts.providers, []).value?.providers ?? [];
  const { sends, sending, failure } = useSending();
  const submit = sends(async () => {
    token.value = (await accounts.signIn(name, password)).token;
  });
  return (
    <Dialog title="Sign in" onClose={onClose}>
      <form class="stack account-form" onSubmit={submit}>
        {guest && <LeftBehind guest={guest} />}
        <Field label="Account name" autocomplete="username" value={name} onInput={setName} />
        <Field label="Password" autocomplete="current-password" value={password} onInput={setPassword} />
        <p class="failure" role="alert">
          {failure}
        </p>
        <button type="submit" class="button primary" aria-disabled={sending}>
          Sign in
        </button>
        {providers.length > 0 && <p class="or quiet">or</p>}
        {providers.map(({ id, title }) => (
          <button key={id} type="button" class="button" onClick={sends(() => visitProvider(id, "sign-in"))}>
            Sign in with {title}
          </button>
        ))}
        <small class="quiet">Lost your password? Ask the hall’s staff for a recovery link.</small>
      </form>
    </Dialog>
  );
}
