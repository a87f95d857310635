// From the engine's answer to the API's: whole URLs, and plain objects.

import type { SearchAnswer, SearchResult } from "../api.js";
import type { RawAnswer } from "../worker/boundary.js";
import type { Links } from "./links.js";

/** Starts a key of `meta` whose value is a path in the site. */
const LINK_MARK = " ";

export function finish(answer: RawAnswer, linksOf: (bundle: number) => Links): SearchAnswer {
  const results = answer.results.map(({ bundle, ...result }): SearchResult => {
    const links = linksOf(bundle);
    for (const place of [result, ...result.sections]) place.url = links.page(place.url);
    const entries = [...result.meta].map(([key, value]) =>
      key.startsWith(LINK_MARK) ? [key.slice(1), links.file(value)] : [key, value],
    );
    const meta: SearchResult["meta"] = Object.fromEntries(entries);
    const otherVersions = [...result.otherVersions].map(([version, path]) => ({ version, url: links.page(path) }));
    return { ...result, meta, picture: links.picture(meta.image, result.url), otherVersions };
  });
  const filters = Object.fromEntries([...answer.filters].map(([key, counts]) => [key, Object.fromEntries(counts)]));
  return { ...answer, filters, sortKeys: Object.fromEntries(answer.sortKeys), results };
}
