import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { Dialog } from "../shell/Dialog";
import { useSending } from "../state/sending";
import { showToast } from "../state/toast";
import { explainInForm } from "./refusals";
import { reread } from "./useReading";

/** Gives what was entered in the field of that name, trimmed. */
export type Entered = (name: string) => string;

interface Props {
  label: string;
  /** Classes for the button that opens the dialog. */
  look?: string;
  question: string;
  confirm: string;
  destructive?: boolean;
  /** What creates something sends `requestId`, so that a retry does not make a second. */
  run(entered: Entered, requestId: string): Promise<unknown>;
  done?: string;
  children: ComponentChildren;
}

function Form({ confirm, destructive, run, done, children, onClose }: Props & { onClose(): void }) {
  const form = useRef<HTMLFormElement>(null);
  const { sends, sending, failure } = useSending(explainInForm);

  const submit = sends(async (requestId) => {
    const fields = new FormData(form.current ?? undefined);
    // Even after a failure, since it may be only the answer that was lost.
    await run((name) => String(fields.get(name) ?? "").trim(), requestId).finally(reread);
    onClose();
    if (done) showToast(done);
  });

  return (
    <form ref={form} class="stack" autocomplete="off" onSubmit={submit}>
      {children}
      <p class="failure" role="alert">
        {failure}
      </p>
      <div class="button-row">
        <button type="button" class="button" onClick={onClose}>
          Back
        </button>
        <button type="submit" class={`button ${destructive ? "danger" : "primary"}`} aria-disabled={sending}>
          {sending && <span class="spinner" />} {confirm}
        </button>
      </div>
    </form>
  );
}

/** A button that changes something, after asking. A refusal leaves the dialog open with what was entered. */
export function Action(props: Props) {
  // The page is read again behind the dialog, which must go on meaning what it said when it was opened.
  const [asked, setAsked] = useState<Props | null>(null);
  const close = () => setAsked(null);
  return (
    <>
      <button
        type="button"
        class={`button ${props.look ?? "small"}`}
        aria-haspopup="dialog"
        onClick={() => setAsked(props)}
      >
        {props.label}
      </button>
      {asked && (
        <Dialog title={asked.question} onClose={close}>
          <Form {...asked} onClose={close} />
        </Dialog>
      )}
    </>
  );
}
