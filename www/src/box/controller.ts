// A box as its forms, its keys and its history see it.

import type { Question } from "../shared/presenter.js";
import type { Host } from "./host.js";
import type { Outcome } from "./searcher.js";
import type { View } from "./view.js";

export interface Controller {
  readonly host: Host;
  readonly view: View;
  /** The newest one, answered or not. */
  question: Question;
  /** What the panel holds. */
  readonly shown?: Outcome;
  /** Resolves when the newest question is done with: true where it is shown. */
  readonly settled: Promise<boolean>;
  /** Puts `text` in the field, and searches for it. */
  ask(text: string): void;
  /** Puts `text` in the field, and does no more. */
  fill(text: string): void;
  run(question: Question): void;
  /** Results to show at a time. */
  pageSize(): number;
  /** False where the field was empty already. */
  empty(): boolean;
  /** After Back, a closed box holds a question that has not been run. */
  resume(): void;
  /** Keeps the reader's place, and moves on to the first new result. */
  showMore(): Promise<void>;
}
