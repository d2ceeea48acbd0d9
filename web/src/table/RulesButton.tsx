import { useState } from "preact/hooks";
import type { Mode } from "../api/types";
import { Icon } from "../art/Icon";
import { gameOf } from "../games/registry";
import { Dialog } from "../shell/Dialog";

/** The guide's first chapter, for someone who cannot leave the table to read. */
export function RulesButton({ mode }: { mode: Mode }) {
  const [open, setOpen] = useState(false);
  const Rules = gameOf(mode.game)?.Rules;
  if (!Rules) return null;
  return (
    <>
      <button
        type="button"
        class="button round"
        aria-label="How to play"
        title="How to play"
        onClick={() => setOpen(true)}
      >
        <Icon name="book" />
      </button>
      {open && (
        <Dialog title="How to play" onClose={() => setOpen(false)}>
          <div class="chapter stack">
            <Rules mode={mode} />
          </div>
        </Dialog>
      )}
    </>
  );
}
