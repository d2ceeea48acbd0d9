import { signal } from "@preact/signals";

interface Question {
  question: string;
  /** What going ahead would cost. */
  cost: string;
  action: string;
  proceed(): void;
}

/** An action that waits for the player to agree to its cost. */
export const pendingQuestion = signal<Question | null>(null);
