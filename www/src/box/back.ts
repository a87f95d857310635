// The search survives Back, also where the browser loads the page anew.

import type { Question } from "../shared/parts.js";
import { keep, recall } from "../shared/storage.js";
import type { Controller } from "./controller.js";
import type { Form } from "./forms/form.js";
import { TAG } from "./host.js";

interface Left {
  question: Question;
  open: boolean;
  active: number;
}

type WithNavigation = { navigation?: { currentEntry?: { key: string } } };

const cameBack = (): boolean => {
  const [entry] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return entry?.type === "back_forward";
};

/** Tells this entry of the history from another of the same page. */
const entry = (): string | undefined =>
  (window as WithNavigation).navigation?.currentEntry?.key ?? history.state?.sitedig;

/** `history.state` belongs to the site's own scripts, so it gets a mark only where the browser has no key. */
export function markEntry(): void {
  if (!entry() && (history.state ?? {}).constructor === Object)
    history.replaceState({ ...history.state, sitedig: `${Math.random()}` }, "");
}

export async function surviveBack(box: Controller, form: Form, signal: AbortSignal): Promise<void> {
  const { view } = box;
  const key = () =>
    `sitedig ${[...document.querySelectorAll<HTMLElement>(TAG)].indexOf(box.host.element)} ${entry()} ${location.pathname}`;
  const leave = () => {
    const left: Left = { question: box.question, open: form.isOpen(), active: view.active };
    keep("sessionStorage", key(), (box.question.query || !view.popup) && left);
  };
  addEventListener("pagehide", leave, { signal });

  const left = cameBack() && recall<Left>("sessionStorage", key());
  if (!left) return;
  keep("sessionStorage", key());
  box.fill(left.question.query);
  box.question = left.question;
  if (!left.open) return;
  box.run(left.question);
  if (view.popup) form.open();
  if ((await box.settled) && left.active >= 0) view.select(left.active, true);
}
