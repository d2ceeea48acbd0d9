import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "../art/Icon";
import { openDialogs } from "../state/dialogs";

interface Props {
  title: string;
  onClose(): void;
  children: ComponentChildren;
}

/** A modal that is open for as long as it is rendered. The browser traps and restores the focus. */
export function Dialog({ title, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const opened = dialog.current;
    opened?.showModal();
    openDialogs.value += 1;
    return () => {
      opened?.close();
      openDialogs.value -= 1;
    };
  }, []);
  // Being taken off the screen closes it too, which is not the player's doing.
  const dismissed = () => dialog.current?.isConnected && onClose();
  return (
    <dialog ref={dialog} class="dialog" aria-labelledby={heading} onClose={dismissed}>
      <header>
        <h2 id={heading}>{title}</h2>
        <button type="button" class="button round" aria-label="Close" onClick={onClose}>
          <Icon name="close" />
        </button>
      </header>
      {children}
    </dialog>
  );
}
