import { useState } from "preact/hooks";
import { accounts } from "../api/accounts";
import { Dialog } from "../shell/Dialog";
import { token } from "../state/identity";
import { player } from "../state/live";
import { useLoading } from "../state/loading";
import { useSending } from "../state/sending";
import { showToast } from "../state/toast";
import { Field } from "./Field";
import { LeftBehind } from "./SignInDialog";

/** Sets a new password with the code from an admin's link. */
export function Recover({ code, onClose }: { code: string; onClose(): void }) {
  const [name, setName] = useState("");
  const [password, setPassword] = useState("");
  const here = player.value;
  const shortest = useLoading(accounts.providers, []).value?.min_password_length;
  const linked = useLoading(async () => here && (await accounts.signIns()).sign_ins, [here?.id]).value;
  const { sends, sending, failure } = useSending();
  const submit = sends(async () => {
    const recovered = await accounts.recover(code, name, password);
    token.value = recovered.token;
    onClose();
    showToast(`Welcome back, ${recovered.player.name}. Your new password is now the only way in.`);
  });
  return (
    <Dialog title="Recover your account" onClose={onClose}>
      <form class="stack account-form" onSubmit={submit}>
        {here && !linked?.length && <LeftBehind guest={here} />}
        <p class="quiet">
          This signs out every other device and unlinks every other sign-in, such as Google or Apple, in case
          someone else had your account. You can link yours again under Profile.
        </p>
        <Field
          label="Account name"
          autocomplete="username"
          hint="Your old one, or a new one. It is only for signing in."
          value={name}
          onInput={setName}
        />
        <Field
          label="New password"
          autocomplete="new-password"
          hint={shortest ? `At least ${shortest} characters.` : undefined}
          value={password}
          onInput={setPassword}
        />
        <p class="failure" role="alert">
          {failure}
        </p>
        <button type="submit" class="button primary" aria-disabled={sending}>
          Save and sign in
        </button>
      </form>
    </Dialog>
  );
}
