import { useState } from "preact/hooks";
import { accounts } from "../api/accounts";
import type { LinkedSignIn, Providers } from "../api/types";
import { Icon } from "../art/Icon";
import { Confirm } from "../shell/Confirm";
import { attempt } from "../state/actions";
import { PasswordDialog } from "./PasswordDialog";
import { visitProvider } from "./providerRedirect";

const PASSWORD = { id: "password", title: "Password" };

interface Props {
  linked: LinkedSignIn[];
  offered: Providers;
  onChange(): void;
}

export function SignIns({ linked, offered, onChange }: Props) {
  const [typing, setTyping] = useState(false);
  const [unlinking, setUnlinking] = useState<typeof PASSWORD>();
  const linkedTo = (id: string) => linked.find(({ provider }) => provider === id);
  const hasSpare = linked.filter(({ provider }) => provider !== null).length > 1;
  return (
    <section class="panel stack" aria-label="Sign-ins">
      <h2>Sign-ins</h2>
      <p class="quiet">
        {linked.length === 0
          ? "You are a guest, known only to this browser. Link a sign-in to keep everything and play on any device."
          : "With a linked sign-in you can play on any device."}
      </p>
      <ol class="rows">
        {[PASSWORD, ...offered.providers].map((way) => {
          const signIn = linkedTo(way.id);
          return (
            <li key={way.id}>
              <span class="medallion" data-linked={signIn !== undefined}>
                <Icon name={signIn ? "check" : "key"} />
              </span>
              <p>
                <strong>{way.title}</strong>
                <small class="quiet">
                  {signIn ? "Linked" : "Not linked"}
                  {signIn?.label && (
                    <>
                      {" "}
                      as <bdi>{signIn.label}</bdi>
                    </>
                  )}
                </small>
              </p>
              <div class="row-actions">
                {signIn && hasSpare && (
                  <button
                    type="button"
                    class="link"
                    aria-label={`Unlink ${way.title}`}
                    onClick={() => setUnlinking(way)}
                  >
                    Unlink
                  </button>
                )}
                {(way === PASSWORD || !signIn) && (
                  <button
                    type="button"
                    class={linked.length === 0 ? "button primary" : "button"}
                    aria-label={`${signIn ? "Change" : "Link"} ${way.title}`}
                    onClick={() =>
                      way === PASSWORD
                        ? setTyping(true)
                        : attempt("link", () => visitProvider(way.id, "link"))
                    }
                  >
                    {signIn ? "Change" : "Link"}
                  </button>
                )}
              </div>
            </li>
          );
        })}
      </ol>
      {typing && (
        <PasswordDialog
          old={linkedTo(PASSWORD.id)}
          shortest={offered.min_password_length}
          onSet={onChange}
          onClose={() => setTyping(false)}
        />
      )}
      {unlinking && (
        <Confirm
          question={`Unlink ${unlinking.title}?`}
          action="Unlink"
          onConfirm={() => attempt("unlink", () => accounts.unlink(unlinking.id).then(onChange))}
          onClose={() => setUnlinking(undefined)}
        >
          You will no longer be able to sign in with it.
        </Confirm>
      )}
    </section>
  );
}
