import type { Words } from "../../shared/parts.js";

/** What differs between the drop-down, the dialog and the results page. */
export interface Form {
  nodes: Node[];
  /** Listens outside the box until `signal` is aborted. */
  connect(signal: AbortSignal): void;
  label?(words: Words, placeholder?: string): void;
  open(): void;
  close(): void;
  isOpen(): boolean;
  /** False where there is nothing to close or to empty. */
  escape(): boolean;
  /** A search has begun, or the field was emptied. */
  asked?(query: string): void;
  /** The panel's content has changed. */
  drawn(): void;
}
