// Runs searches so that only the newest one is ever shown.

import type { SearchAnswer, SitedigError } from "../api.js";
import type { Drawn, Question } from "../shared/presenter.js";
import type { Host } from "./host.js";

/** With neither an answer nor an error, the search is under way. */
export interface Outcome extends Question, Partial<Drawn> {
  answer?: SearchAnswer;
  error?: SitedigError;
}

/** A quicker answer comes with no "Searching" flashing up before it. */
const PATIENCE_MS = 250;

export class Searcher {
  private running?: AbortController;

  constructor(
    private readonly host: Host,
    private readonly popup: boolean,
  ) {}

  cancel(): void {
    this.running?.abort();
  }

  /** Resolves with nothing where it was cancelled or overtaken. */
  async search(question: Question, tag: string, onSlow: () => void): Promise<Outcome | undefined> {
    this.cancel();
    const { signal } = (this.running = new AbortController());
    const timer = setTimeout(() => signal.aborted || onSlow(), PATIENCE_MS);
    const outcome = await this.ask(question, tag, signal).catch((error: SitedigError) => ({ error }));
    clearTimeout(timer);
    return signal.aborted ? undefined : { ...question, ...outcome };
  }

  /** More results are asked for with the earlier ones, so that a list never spans two deploys. */
  private async ask(question: Question, tag: string, signal: AbortSignal): Promise<Partial<Outcome>> {
    const { query, filters: chosen, limit, sort } = question;
    const { host } = this;
    const filters: Record<string, string[]> = Object.create(null);
    for (const [key, value] of chosen) (filters[key] ??= []).push(value);
    const [index, presenter] = await Promise.all([host.index(), host.setting.presenter()]);
    const answer = await index.search(query, {
      limit,
      filters,
      signal,
      // A pop-up has little room, and is laid out again at each key.
      sections: this.popup ? 2 : 3,
      countFilters: true,
      lang: host.lang(),
      path: host.get("path"),
      sort: sort ?? host.get("sort"),
    });
    return { answer, ...(await presenter.draw(host, question, answer, this.popup, tag)) };
  }
}
