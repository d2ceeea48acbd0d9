/**
 * Shows each beat `after` milliseconds behind the one before, until the returned function is called.
 * `lastAt` outlives the call, so that beats planned afresh keep their distance from the last one shown.
 */
export function playBeats<Beat extends { after: number }>(
  beats: Beat[],
  lastAt: { current: number },
  show: (beat: Beat, before: Beat | undefined) => void,
): () => void {
  let timer: number | undefined;
  function schedule(index: number) {
    const beat = beats[index];
    if (beat === undefined) return;
    timer = setTimeout(
      () => {
        lastAt.current = performance.now();
        show(beat, beats[index - 1]);
        schedule(index + 1);
      },
      lastAt.current + beat.after - performance.now(),
    );
  }
  schedule(0);
  return () => clearTimeout(timer);
}
