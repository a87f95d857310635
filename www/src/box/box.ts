// One search box: what the reader does, and what follows from it.

import { announce } from "../shared/arrival.js";
import { adoptStyles, h, setAttributes } from "../shared/dom.js";
import { ignore } from "../shared/errors.js";
import type { Question } from "../shared/presenter.js";
import { highlightAfterRouting } from "./arrive.js";
import { markEntry, surviveBack } from "./back.js";
import type { Controller } from "./controller.js";
import { dialog } from "./forms/dialog.js";
import { dropdown } from "./forms/dropdown.js";
import type { Form } from "./forms/form.js";
import { resultsPage } from "./forms/page.js";
import type { Host } from "./host.js";
import { handleKeys } from "./keys.js";
import { followScreen } from "./screen.js";
import { type Outcome, Searcher } from "./searcher.js";
import baseStyles from "./styles/base.css";
import formStyles from "./styles/forms.css";
import panelStyles from "./styles/panel.css";
import { matchTheme, prefersDark } from "./theme.js";
import { View } from "./view.js";
import { loadWords, tagFor, type Words, wordsOf } from "./words.js";

export class Box implements Controller {
  readonly view: View;
  readonly form: Form;
  question: Question = { query: "", filters: [], limit: 0 };
  shown?: Outcome;
  settled = Promise.resolve(false);

  private readonly frame: HTMLElement;
  private readonly searcher: Searcher;
  private words: Words;
  private connection?: AbortController;
  private prepared = false;

  constructor(readonly host: Host) {
    const mode = host.get("mode");
    const view = (this.view = new View(mode !== "page"));
    this.searcher = new Searcher(host, view.popup);
    this.words = wordsOf(host);
    this.form = (mode === "page" ? resultsPage : mode === "dialog" ? dialog : dropdown)(this);
    const frame = (this.frame = h("div", "box", { role: "search" }, ...this.form.nodes));
    const root = host.element.attachShadow({ mode: "open" });
    adoptStyles(root, baseStyles + panelStyles + formStyles);
    root.append(frame);

    frame.onpointerenter = () => this.warmUp();
    view.input.addEventListener("focus", () => this.warmUp());
    view.input.oninput = () => this.ask(view.input.value);
    view.clear.onclick = () => {
      view.input.focus();
      this.ask("");
    };
    view.retry.onclick = () => this.run(this.question);
    view.more.onclick = () => this.showMore();
    view.filters.onclick = ({ target }) => {
      const toggle = (target as Element).closest("button");
      if (!toggle) return;
      const others = this.question.filters.filter((pair) => JSON.stringify(pair) !== toggle.value);
      const pressed = others.length === this.question.filters.length;
      setAttributes(toggle, { "aria-pressed": pressed });
      this.ask(view.input.value, pressed ? [...others, JSON.parse(toggle.value)] : others);
    };
    view.list.onclick = view.list.onauxclick = (event) => this.choose(event);
    handleKeys(this, this.form, frame);
  }

  connect(): void {
    const { signal } = (this.connection = new AbortController());
    const follow = () => {
      this.matchTheme();
      this.matchLanguage();
    };
    // Sites switch their theme and language by attributes.
    const observer = new MutationObserver(follow);
    for (const element of [document.documentElement, document.body, this.host.element])
      observer.observe(element, { attributes: true });
    signal.onabort = () => observer.disconnect();
    prefersDark().addEventListener("change", follow, { signal });
    addEventListener("load", follow, { signal });
    addEventListener("online", () => this.shown?.error && this.run(this.question), { signal });
    follow();
    if (this.view.popup) followScreen(this.frame, signal);
    this.form.connect(signal);
    if (this.host.element.autofocus && this.host.get("mode") !== "dialog") this.form.open();
    surviveBack(this, this.form, signal);
  }

  disconnect(): void {
    this.connection?.abort();
    this.form.close();
  }

  ask(text: string, filters = this.question.filters): void {
    this.fill(text);
    const query = text.trim() && text;
    this.run({ sort: this.question.sort, query, filters: query ? filters : [], limit: this.pageSize() });
  }

  empty(): boolean {
    const { value } = this.view.input;
    this.ask("");
    return !!value;
  }

  fill(text: string): void {
    const { input, clear } = this.view;
    // Assigning, even the same text, would end an IME's composition.
    if (input.value !== text) input.value = text;
    clear.hidden = !text;
  }

  run(question: Question): void {
    this.question = question;
    this.form.asked?.(question.query);
    this.settled = this.answer(question);
  }

  resume(): void {
    if (!this.shown && this.question.query && !this.view.field.matches(".busy")) this.run(this.question);
  }

  async showMore(): Promise<void> {
    const { view, shown } = this;
    if (!shown || view.more.hidden || shown.query !== this.question.query) return;
    const next = view.links.length;
    this.run({ ...this.question, limit: shown.limit + this.pageSize() });
    if (await this.settled) view.select(next, true);
  }

  pageSize(): number {
    return Math.max(0, parseInt(this.host.get("limit") ?? "")) || (this.view.popup ? 6 : 10);
  }

  /** Starts the downloads that a first search needs, and those that failed before. */
  private warmUp(): void {
    this.matchTheme();
    this.host.index().catch(ignore);
    this.prepare();
  }

  private prepare(): void {
    if (this.words.tag !== this.wantedTag()) this.matchLanguage();
    const prepare = async () => {
      const presenter = await this.host.setting.presenter();
      if (!this.prepared) presenter.prepare(this.frame, this.words.say("count", 0));
      this.prepared = true;
    };
    prepare().catch(ignore);
  }

  private async answer(question: Question): Promise<boolean> {
    const { view, host, shown: before } = this;
    const { query } = question;
    view.field.classList.toggle("busy", !!query);
    if (!query) {
      this.searcher.cancel();
      this.show(question);
      return false;
    }
    markEntry();
    this.prepare();
    const extended =
      before?.answer && before.query === query && before.filters === question.filters && before.limit < question.limit;
    // Earlier results stay until the new ones replace them, so nothing flickers.
    view.wait(this.words, extended ? "more" : "others");
    const outcome = await this.searcher.search(question, this.words.tag, () => {
      if (!before?.answer) this.show(question);
      else if (!extended) view.summary.textContent = view.status.textContent = this.words.say("loading");
    });
    if (!outcome) return false;
    view.field.classList.remove("busy");
    const { answer, error } = outcome;
    // Scrolling before the list changes needs no new layout.
    if (!extended) view.list.scrollTop = 0;
    // Where more results fail, those that the reader has stay.
    this.show(extended && error ? { ...before, error } : outcome);

    if (error) host.emit("sitedig-error", { query, error });
    if (answer && !extended) {
      host.emit("sitedig-search", { query, answer });
      if (!answer.total) host.emit("sitedig-no-results", { query });
    }
    return !error;
  }

  private show(outcome: Outcome): void {
    this.shown = outcome.query ? outcome : undefined;
    this.view.draw(outcome, this.words);
    this.form.drawn();
    // Laid out now, the results leave the next frame only their painting.
    this.view.panel.getClientRects();
  }

  private choose(event: MouseEvent): void {
    const { host, view } = this;
    const link = (event.target as Element).closest("a");
    const { query = "", answer } = this.shown ?? {};
    const rank = Number(link?.dataset.rank);
    const result = answer?.results[rank - 1];
    if (!link || !result || event.button > 1) return;
    const url = link.href;
    view.select(view.links.indexOf(link));
    if (host.get("no-highlight") === undefined)
      announce(url, answer.corrected ?? query, link.querySelector(".heading")?.textContent, quoteIn(link));
    const path = link.pathname + link.search + link.hash;
    if (!host.emit("sitedig-select", { query, url, path, rank, result })) event.preventDefault();
    if (event.button || event.ctrlKey || event.metaKey || event.shiftKey) return;

    // A page that is left keeps its results open for Back. One that stays, for a fragment or a
    // client-side router, gets them out of the way. Closing comes first, as it moves the focus.
    const withinPage = url.startsWith(`${location.href.split("#")[0]}#`);
    if (withinPage) this.form.close();
    setTimeout(() => {
      if (!withinPage && !event.defaultPrevented) return;
      this.form.close();
      highlightAfterRouting(host);
    });
  }

  private matchTheme(): void {
    matchTheme(this.host, this.frame, this.view.status);
  }

  private wantedTag(): string {
    return tagFor(this.host.lang() ?? this.host.setting.language);
  }

  private async matchLanguage(): Promise<void> {
    const { host, frame } = this;
    const tag = this.wantedTag();
    // English is there for assistive technology in the meantime, but is not seen.
    frame.classList.toggle("wordless", tag !== this.words.tag && !this.prepared);
    this.label();
    const words = await loadWords(host, tag);
    if (tag !== this.wantedTag()) return;
    const changed = words.tag !== this.words.tag;
    this.words = words;
    frame.classList.remove("wordless");
    this.label();
    if (changed && this.shown) this.show(this.shown);
  }

  private label(): void {
    const { words } = this;
    const placeholder = this.host.get("placeholder");
    // A page that gives no direction is laid out left to right, whatever its language.
    const isUndirected = /^(ar|fa|he)$/.test(words.tag) && !this.host.element.closest("[dir]");
    setAttributes(this.frame, { lang: words.tag, dir: isUndirected ? "rtl" : null });
    this.view.label(words, placeholder);
    this.form.label?.(words, placeholder);
  }
}

/** The text of a link's excerpt before its first mark, in it, and after it. */
function quoteIn(link: Element): string[] | undefined {
  const mark = link.querySelector(".excerpt mark");
  if (!mark) return undefined;
  const [before, marked] = [mark.previousSibling?.textContent ?? "", mark.textContent];
  return [before, marked, mark.parentNode?.textContent?.slice(before.length + marked.length) ?? ""];
}
