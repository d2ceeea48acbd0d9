import { explain } from "../api/http";
import { Placeholder, Waiting } from "../shell/Placeholder";
import { returning } from "./providerRedirect";
import { Recover } from "./Recover";

export function Returning() {
  const now = returning.value;
  if (now !== "stray" && now?.recovery !== undefined) {
    return <Recover key={now.recovery} code={now.recovery} onClose={() => (returning.value = null)} />;
  }
  if (now !== "stray" && now?.failure === undefined) return <Waiting>Signing in…</Waiting>;
  return (
    <Placeholder alone icon="warning" title="That sign-in did not work">
      <p>
        {now === "stray" ? "It was not begun in this browser, so nothing has changed." : explain(now.failure)}
      </p>
      <button type="button" class="button primary" onClick={() => (returning.value = null)}>
        Go back
      </button>
    </Placeholder>
  );
}
