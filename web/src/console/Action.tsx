import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Dialog } from "../shell/Dialog";
import { useSending } from "../state/sending";
import { showToast } from "../state/toast";
import { Refused } from "./fields";
import { explainInForm, type FieldRefusal } from "./refusals";
import { reread } from "./useReading";

/** Gives what was entered in the field of that name, trimmed. */
export type Entered = (name: string) => string;

export interface Props {
  label: string;
  /** Classes for the button that opens the dialog. */
  look?: string;
  question: string;
  confirm: string;
  destructive?: boolean;
  /** What creates something sends `requestId`, so that a retry does not make a second. */
  run(entered: Entered, requestId: string): Promise<unknown>;
  /** If given, what it makes of the entries is shown in their place, and only then can they be confirmed. */
  preview?(entered: Entered, requestId: string): Promise<ComponentChildren>;
  /** If given, a refusal that it traces to a field is shown beside that field. */
  trace?(error: unknown): FieldRefusal | undefined;
  done?: string;
  children: ComponentChildren;
}

function Form({
  confirm,
  destructive,
  run,
  preview,
  trace,
  done,
  children,
  onClose,
}: Props & { onClose(): void }) {
  const form = useRef<HTMLFormElement>(null);
  const shown = useRef<HTMLDivElement>(null);
  const [refused, setRefused] = useState<FieldRefusal>();
  function explained(error: unknown): string {
    const traced = trace?.(error);
    const field = traced && form.current?.elements.namedItem(traced.field);
    if (!(field instanceof HTMLElement)) return explainInForm(error);
    setRefused(traced);
    field.focus();
    field.scrollIntoView({ block: "center" });
    return "";
  }
  // Apart, so that going back and previewing again keeps the id of a request whose answer was lost.
  const [looking, doing] = [useSending(explainInForm), useSending(explained)];
  const [previewed, setPreviewed] = useState<{ entered: Entered; view: ComponentChildren }>();
  useLayoutEffect(() => {
    shown.current?.focus();
    form.current?.closest("dialog")?.scrollTo(0, 0);
  }, [previewed]);

  function read(): Entered {
    const fields = new FormData(form.current ?? undefined);
    return (name) => String(fields.get(name) ?? "").trim();
  }

  const look = looking.sends(async (requestId) => {
    const entered = read();
    setPreviewed({ entered, view: await preview?.(entered, requestId) });
  });

  const submit = doing.sends(async (requestId) => {
    setRefused(undefined);
    // Even after a failure, since it may be only the answer that was lost.
    await run(previewed?.entered ?? read(), requestId).finally(reread);
    onClose();
    if (done) showToast(done);
  });

  const ready = preview === undefined || previewed !== undefined;
  const { sending, failure } = ready ? doing : looking;
  return (
    <form
      ref={form}
      class="stack"
      autocomplete="off"
      onSubmit={ready ? submit : look}
      onInput={() => setRefused(undefined)}
    >
      <fieldset class="stack entries" hidden={previewed !== undefined} disabled={looking.sending}>
        <Refused.Provider value={refused}>{children}</Refused.Provider>
      </fieldset>
      {previewed && (
        <div ref={shown} class="stack previewed" tabIndex={-1}>
          {previewed.view}
        </div>
      )}
      <p class="failure" role="alert">
        {failure}
      </p>
      <div class="button-row">
        <button type="button" class="button" onClick={previewed ? () => setPreviewed(undefined) : onClose}>
          Back
        </button>
        <button
          type="submit"
          class={`button ${ready && destructive ? "danger" : "primary"}`}
          aria-disabled={sending}
          // The second half of a double click on Preview must not confirm what nobody has read.
          onClick={(event) => previewed && event.detail > 1 && event.preventDefault()}
        >
          {sending && <span class="spinner" />} {ready ? confirm : "Preview"}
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
