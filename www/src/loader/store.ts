// Keeps whole bundles in Cache Storage, under their own URLs. `download` falls back on them, and a
// site's service worker finds the scripts there with `caches.match`.

import type { StoreProgress } from "../api.js";
import { fail } from "../shared/errors.js";
import { LOADER, MANIFEST } from "../shared/requests.js";
import type { Source } from "../shared/sources.js";
import { onDisk } from "../shared/urls.js";
import { get, inflate, suspects } from "./download.js";

interface Listing {
  folder: Source;
  /** Inflated. */
  manifest: Uint8Array<ArrayBuffer>;
  names: string[];
}

/** Enough to fill a link, and few enough that a search does not queue for long behind them. */
const AT_ONCE = 6;

const refused = (error: unknown): never => fail("blocked", `the browser would not store the bundle (${error})`);

export async function storeBundles(
  home: Source,
  bundles: Listing[],
  onProgress?: (progress: StoreProgress) => void,
): Promise<void> {
  if (onDisk(home.url)) return;
  if (!isSecureContext) fail("blocked", "storing a bundle needs HTTPS");
  const runtime = [
    ENGINE_FILE,
    WORKER_FILE,
    LOADER,
    "sitedig-ui.js",
    ...LANGUAGES.split(" ").map((tag) => `lang-${tag}.js`),
  ];
  const files = new Map<string, Source>();
  for (const { folder, names } of [...bundles, { folder: home, names: runtime }]) {
    for (const name of names) files.set(folder.url + name, folder);
  }
  const total = files.size;

  const cache = await caches.open("sitedig").catch(refused);
  const leftOver = new Set((await cache.keys()).map(({ url }) => url));
  const queue = files.entries();
  let done = 0;
  const copy = async () => {
    for (const [url, folder] of queue) {
      const namedByContent = url.endsWith(".bin");
      if (!leftOver.delete(url) || !namedByContent) {
        if (!namedByContent) suspects.add(url);
        const response = await get(url, folder);
        if (namedByContent) await inflate(url, response.clone());
        await cache.put(url, response).catch(refused);
      }
      onProgress?.({ done: ++done, total });
    }
  };
  const copiers = Array.from({ length: AT_ONCE }, copy);
  await Promise.all(copiers).finally(() => {
    // After a failure, the other copiers must have stopped before a second try begins.
    files.clear();
    return Promise.allSettled(copiers);
  });

  // The manifest goes in last and old files go out after it, so an earlier copy stays whole until then.
  for (const { folder, manifest } of bundles) {
    const packed = new Blob([manifest]).stream().pipeThrough(new CompressionStream("deflate"));
    await cache.put(folder.url + MANIFEST, new Response(packed)).catch(refused);
    leftOver.delete(folder.url + MANIFEST);
  }
  for (const url of leftOver) {
    if (bundles.some(({ folder }) => new URL(".", url).href === folder.url)) await cache.delete(url);
  }
}
