// The query's words in a result, as `mark` elements.

import type { SearchAnswer, SearchIndex } from "../api.js";
import { h } from "../shared/dom.js";

/** For each title and heading, a node that holds it with its matches marked. */
export type Names = Map<string, Node>;

const ESCAPED: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"' };

/** An answer has them as plain text. The engine marks them as it would a page. */
export async function markNames(
  index: SearchIndex,
  { results }: SearchAnswer,
  query: string,
  lang?: string,
): Promise<Names> {
  const texts = results.flatMap(({ title, sections }) => [title, ...sections.map(({ heading }) => heading)]);
  const names = new Map(texts.map((text) => [text, h("p", "", {}, text)]));
  const ranges = await index.matches(query, h("div", "", {}, ...names.values()), { lang });
  for (const range of ranges.reverse()) range.surroundContents(h("mark", "mark"));
  return names;
}

/** An excerpt's HTML as nodes, with its first mark within the `lines` that are shown. */
export function markedExcerpt(html: string, heading: string, lines: number): HTMLElement | false {
  let pieces = html
    .split(/<\/?mark>/)
    .map((piece) => piece.replace(/&(\w+);/g, (escape, name: string) => ESCAPED[name] ?? escape));
  const text = pieces.join("");
  // Where only the heading matches, the excerpt begins with it. The box shows it already.
  const rest = text.slice(heading.length + 3);
  if (`${text} — `.startsWith(`${heading} — `) && pieces.at(-1)?.endsWith(rest)) pieces = [rest];
  else if (pieces[1]) pieces[0] = shortened(pieces[0] as string, lines);
  return (
    pieces.some(Boolean) &&
    h("span", "excerpt", { dir: "auto" }, ...pieces.map((piece, at) => (at % 2 ? h("mark", "mark", {}, piece) : piece)))
  );
}

/** The end of `before` that fills about two fifths of the lines. A CJK character is twice as wide. */
function shortened(before: string, lines: number): string {
  const room = (lines * Math.min(innerWidth, 560)) / (/[\u2e80-\ud7af]/.test(before) ? 40 : 20);
  const characters = [...before];
  return characters.length > room
    ? `…${characters
        .slice(-room)
        .join("")
        .replace(/^\S*\s/, "")}`
    : before;
}
