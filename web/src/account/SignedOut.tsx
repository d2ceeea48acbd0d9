import { useState } from "preact/hooks";
import { Placeholder } from "../shell/Placeholder";
import { token } from "../state/identity";
import { handed } from "../state/tokenFromLink";
import { SignInDialog } from "./SignInDialog";

/** The hall has refused the token that this browser holds. */
export function SignedOut() {
  const [signingIn, setSigningIn] = useState(false);
  if (handed !== null) {
    return (
      <Placeholder alone icon="key" title="You are signed out">
        <p>Open this page from the game again to carry on.</p>
      </Placeholder>
    );
  }
  return (
    <>
      <Placeholder alone icon="key" title="You are signed out">
        <p>You signed out elsewhere, were away for a long time, or the hall has been set up anew.</p>
        <div class="row-actions">
          <button type="button" class="button" onClick={() => (token.value = null)}>
            Start afresh
          </button>
          <button
            type="button"
            class="button primary"
            aria-haspopup="dialog"
            onClick={() => setSigningIn(true)}
          >
            Sign in
          </button>
        </div>
      </Placeholder>
      {signingIn && <SignInDialog onClose={() => setSigningIn(false)} />}
    </>
  );
}
