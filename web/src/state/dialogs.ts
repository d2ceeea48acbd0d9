import { signal } from "@preact/signals";

/** How many modal dialogs lie over the screen. */
export const openDialogs = signal(0);
