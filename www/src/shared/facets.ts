// Which filters a box offers, and what it calls them.

import type { SearchAnswer } from "../api.js";
import { names } from "../../locales/en.json";
import type { Question, Reader, Seat } from "./parts.js";

export interface Facet {
  key: string;
  values: { value: string; count: number; isChosen: boolean }[];
}

export const facetsAskedFor = (host: Reader): string[] | undefined =>
  host
    .get("facets")
    ?.match(/[^,\s][^,]*/g)
    ?.map((key) => key.trim()) ?? (host.get("facets") === undefined ? undefined : []);

/** In the owner's order, or else by name. Each has the values that would give results, by name. */
export function facetsOf({ host, words }: Seat, answer: SearchAnswer, chosen: Question["filters"]): Facet[] {
  const keys = new Map(Object.entries(answer.filters).map(([key, counts]) => [key, new Map(Object.entries(counts))]));
  // A chosen value stays in sight where nothing matches, or it could not be taken back.
  for (const [key, value] of chosen) {
    const counts = keys.get(key) ?? new Map<string, number>();
    keys.set(key, counts.set(value, counts.get(value) ?? 0));
  }
  const byName = (a: string, b: string) => a.localeCompare(b, words.tag, { numeric: true });
  const facets = (facetsAskedFor(host) ?? [...keys.keys()].sort(byName)).map((key) => {
    const all = [...(keys.get(key) ?? [])].map(([value, count]) => ({
      value,
      count,
      isChosen: isAmong(chosen, key, value),
    }));
    return {
      key,
      values: all.filter(({ count, isChosen }) => count || isChosen).sort((a, b) => byName(a.value, b.value)),
    };
  });
  return facets.filter(({ values }) => values.length);
}

const isAmong = (chosen: Question["filters"], key: string, value: string): boolean =>
  chosen.some((pair) => pair[0] === key && pair[1] === value);

/** Chooses a value, or takes it back. */
export function toggle(box: Seat, key: string, value: string): boolean {
  const { filters } = box.question;
  const others = filters.filter((pair) => pair[0] !== key || pair[1] !== value);
  const isChosen = others.length === filters.length;
  box.ask(box.view.input.value, { filters: isChosen ? [...others, [key, value]] : others });
  return isChosen;
}

/** `screen_size` is "Screen size", unless the box has a word for it or the owner gives `text-label-screen_size`. */
export function labelOf({ words }: Seat, key: string): string {
  const spaced = key.replace(/[_-]+/g, " ").replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2");
  const english = Object.hasOwn(names, `label-${key}`) && names[`label-${key}` as keyof typeof names];
  return words.say(`label-${key}`, "", english || spaced.replace(/^./u, (first) => first.toUpperCase()));
}
