import { batch } from "@preact/signals";
import { useState } from "preact/hooks";
import { accounts } from "../api/accounts";
import type { Player } from "../api/types";
import { Confirm } from "../shell/Confirm";
import { fullTitle } from "../shell/catalogue";
import { Dialog } from "../shell/Dialog";
import { saveFile } from "../shell/saveFile";
import { attempt, returnToMatch } from "../state/actions";
import { findMode } from "../state/hall";
import { keptByGame, token } from "../state/identity";
import { heldMatches } from "../state/live";
import { redirect } from "../state/route";
import { absenceCost, needsPlayer } from "../table/stakes";
import { SignInDialog } from "./SignInDialog";

const GUEST_IS_LOST = "You have linked no sign-in, so you could never get back to this player.";

function depart(request: () => Promise<unknown>) {
  return attempt("depart", async () => {
    await request();
    batch(() => {
      token.value = null;
      redirect({ screen: "menu" });
    });
  });
}

function download() {
  return attempt("export", async () => {
    const file = new Blob([JSON.stringify(await accounts.export(), null, 2)], { type: "application/json" });
    saveFile(file, "ladderhall.json");
  });
}

function Row(props: { title: string; detail: string; action: string; onClick(): void }) {
  return (
    <li>
      <p>
        <strong>{props.title}</strong>
        <small class="quiet">{props.detail}</small>
      </p>
      <button type="button" class="button" onClick={props.onClick}>
        {props.action}
      </button>
    </li>
  );
}

export function AccountControls({ me, guest }: { me: Player; guest: boolean }) {
  const [asking, setAsking] = useState<"switch" | "in" | "out" | "everywhere" | "delete">();
  const close = () => setAsking(undefined);
  const playing = heldMatches().find(needsPlayer);
  const warning = playing && (
    <strong>
      You are in a match: {fullTitle(playing.mode)}. {absenceCost(playing)}{" "}
    </strong>
  );
  // The hall keeps an account for as long as it has a seat among people.
  const seat = heldMatches().find(({ mode }) => findMode(mode)?.kind !== "solo");
  return (
    <section class="panel stack" aria-label="Account">
      <h2>Account</h2>
      <ol class="rows">
        {guest && (
          <Row
            title="Another account"
            detail="If you already have one."
            action="Sign in"
            onClick={() => setAsking(playing ? "switch" : "in")}
          />
        )}
        <Row
          title="This device"
          detail="This browser forgets you."
          action="Sign out"
          onClick={() => (guest || playing ? setAsking("out") : depart(accounts.signOut))}
        />
        {!guest && (
          <Row
            title="Every device"
            detail="If one is lost."
            action="Sign out everywhere"
            onClick={() => setAsking("everywhere")}
          />
        )}
        <Row title="Your data" detail="What the hall keeps about you." action="Export" onClick={download} />
        {!keptByGame(me) && (
          <Row
            title="Leave for good"
            detail="This cannot be undone."
            action="Delete account"
            onClick={() => setAsking("delete")}
          />
        )}
      </ol>
      {asking === "switch" && (
        <Confirm
          question="Sign in during a match?"
          action="Sign in"
          onConfirm={() => setAsking("in")}
          onClose={close}
        >
          {warning}
        </Confirm>
      )}
      {asking === "in" && <SignInDialog guest={me} onClose={close} />}
      {asking === "out" && (
        <Confirm
          question={guest ? "Sign out for good?" : "Sign out during a match?"}
          action="Sign out"
          onConfirm={() => depart(accounts.signOut)}
          onClose={close}
        >
          {warning}
          {guest && GUEST_IS_LOST}
        </Confirm>
      )}
      {asking === "everywhere" && (
        <Confirm
          question="Sign out everywhere?"
          action="Sign out"
          onConfirm={() => depart(accounts.signOutEverywhere)}
          onClose={close}
        >
          {warning}
          Every device is signed out at once, this one too.
        </Confirm>
      )}
      {asking === "delete" && seat && (
        <Dialog title="Your match is still on" onClose={close}>
          <p>
            You have a seat in {fullTitle(seat.mode)}. Your account can be deleted once that match has ended.
          </p>
          <div class="button-row">
            <button type="button" class="button primary" onClick={() => returnToMatch(seat.id)}>
              Back to your match
            </button>
          </div>
        </Dialog>
      )}
      {asking === "delete" && !seat && (
        <Confirm
          question="Delete your account?"
          action="Delete for good"
          onConfirm={() => depart(accounts.delete)}
          onClose={close}
        >
          <bdi>{me.name}</bdi> comes off every board, and loses all coins, friends and sign-ins. This cannot
          be undone.
        </Confirm>
      )}
    </section>
  );
}
