// Where a result leads. A bundle holds paths from the site's root, and the reader's browser finds the root.

import { fail } from "../shared/errors.js";
import { folderUrl, onDisk } from "../shared/urls.js";
import type { BundleInfo } from "../worker/boundary.js";

/** Returns the function that turns a bundle's paths into absolute URLs. */
export function linker(bundleUrl: string, info: BundleInfo, baseUrl?: string): (path: string) => string {
  const root = folderUrl(baseUrl || findRoot(bundleUrl, info));
  // The page's own scheme covers file: and apps. No scheme that runs code gets through.
  if (!isWebUrl(root) && !root.startsWith(location.protocol)) fail("query", `${root} cannot be a site's root`);
  return (path) => {
    if (isWebUrl(path)) return path;
    if (onDisk(root)) path = path.replace(/^[^#]*/, (page) => fileName(page, info));
    else if (info.cleanUrls) path = path.replace(/^([^?#]*)\.html(?=[?#]|$)/, "$1");
    // "./" keeps a name such as "javascript:x" a path.
    return new URL(`./${path}`, root).href;
  };
}

const isWebUrl = (url: string): boolean => /^https?:\/\//.test(url);

function findRoot(bundleUrl: string, { baseUrl, sitePath, up }: BundleInfo): string {
  if (baseUrl && !onDisk(location.href)) {
    // A bundle that lies within its site is on that site's origin. One that does not is on a CDN.
    const within = new URL(baseUrl, bundleUrl).href;
    return bundleUrl.startsWith(within) && (baseUrl !== "/" || up !== null) ? within : baseUrl;
  }
  if (sitePath && isWebUrl(location.href)) return location.origin + sitePath;
  return bundleUrl + "../".repeat(up ?? 1);
}

/** A disk has no index pages and no queries, so a crawled URL takes the name that wget gives its copy. */
function fileName(page: string, { sitePath }: BundleInfo): string {
  const file = page.replace(/^([^?]*\/)?(?=\?|$)/, "$&index.html");
  if (!sitePath) return file;
  const name = file.replace(/\?.*/, (query) => query.replaceAll("/", "%252F").replaceAll("?", "%3F"));
  return /\.(html?|pdf|txt)$/i.test(name) ? name : `${name}.html`;
}
