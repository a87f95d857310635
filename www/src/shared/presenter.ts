// What the box's script expects of `sitedig-results.js`, which it loads on first use. A browser may
// hold the two from different releases, so this only ever grows.

import type { SearchAnswer, SearchIndex } from "../api.js";

export interface Question {
  query: string;
  /** The chosen values, as pairs with their keys. */
  filters: [key: string, value: string][];
  limit: number;
  sort?: string;
}

/** An answer, ready to be shown. */
export interface Drawn {
  results: HTMLElement[];
  toggles: HTMLElement[];
}

export interface Reader {
  index(): Promise<SearchIndex>;
  lang(): string | undefined;
}

/** What a box tells the page that its result opens. `quote` is the excerpt's text before, in and after its first mark. */
export type Notice = [page: string, query: string, expires: number, heading?: string | null, quote?: string[]];

export interface Presenter {
  /** Adds the results' styles to a box, and loads their fonts with a sample of text. */
  prepare(frame: HTMLElement, sample: string): void;
  draw(reader: Reader, question: Question, answer: SearchAnswer, popup: boolean, tag: string): Promise<Drawn>;
  highlight(reader: Reader, notice: Notice): Promise<void>;
}
