import type { BundleOptions, BundleSource } from "../api.js";
import { fail } from "./errors.js";
import { folderUrl } from "./urls.js";

export type Source = BundleOptions & { url: string };

/** Where the npm package, which has no script tag to go by, looks for a bundle. */
export const USUAL_FOLDER = "/sitedig/";

/** The arguments of `open` in one form: at least one bundle, each with an absolute URL. */
export function sourcesOf(
  home: string,
  bundles: BundleSource | BundleSource[] = [],
  options?: BundleOptions,
): [Source, ...Source[]] {
  const complete = (bundle: BundleSource): Source => {
    const source = typeof bundle === "string" || bundle instanceof URL ? { url: bundle } : bundle;
    try {
      return { ...options, ...source, url: folderUrl(source.url ?? home) };
    } catch {
      fail("query", "a bundle must be the URL of its folder");
    }
  };
  const [first = home, ...others] = [bundles].flat();
  return [complete(first), ...others.map(complete)];
}
