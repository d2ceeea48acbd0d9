/** A click handler that ignores the second half of a double click, which would land on the next question. */
export function once(act: () => void) {
  return (event: MouseEvent) => {
    if (event.detail < 2) act();
  };
}
