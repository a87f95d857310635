// A box as its forms, its keys and its history see it.

import type { Seat } from "../shared/parts.js";
import type { Host } from "./host.js";
import type { View } from "./view.js";

export interface Controller extends Seat {
  readonly host: Host;
  readonly view: View;
  /** False where the field was empty already. */
  empty(): boolean;
  /** Starts the downloads that a first search needs, and those that failed before. */
  warmUp(): void;
  /** After Back, a closed box holds a question that has not been run. */
  resume(): void;
}
