// Brings one file of a bundle: over HTTP, from the stored copy, or from a disk.

import { fail, ignore, isWithdrawn } from "../shared/errors.js";
import { orStored, request } from "../shared/network.js";
import { MANIFEST, pageWide } from "../shared/requests.js";
import { loadScript } from "../shared/script.js";
import type { Source } from "../shared/sources.js";
import { onDisk } from "../shared/urls.js";

/** The name of the cache that holds stored copies. */
export const CACHE = "sitedig";

/** URLs whose copy in the browser's cache may be bad, and is to be replaced on the next try. */
export const suspects = new Set<string>();

/** Resolves with the inflated bytes. */
export async function download(folder: Source, name: string, query = ""): Promise<Uint8Array<ArrayBuffer>> {
  const url = folder.url + name;
  const attempt = downloadLive(folder, name, query);
  if (onDisk(url)) return attempt;
  attempt
    .catch(async (error) => {
      suspects.add(url);
      // Without its manifest, the stored copy of a withdrawn bundle cannot answer later either.
      if (name === MANIFEST && isWithdrawn(error) && (await caches.has(CACHE)))
        await (await caches.open(CACHE)).delete(url);
    })
    .catch(ignore);
  return orStored(url, attempt, (copy) => inflate(url, copy));
}

/** The same, and never from the stored copy. */
export async function downloadLive(folder: Source, name: string, query = ""): Promise<Uint8Array<ArrayBuffer>> {
  const url = folder.url + name;
  return inflate(url, await (onDisk(url) ? readWrapped(url, query) : get(url + query, folder)));
}

export function get(url: string, { credentials }: Source): Promise<Response> {
  const early = pageWide.early.get(url);
  pageWide.early.delete(url);
  return early ?? request(url, { credentials, ...(suspects.delete(url) && { cache: "reload" }) });
}

/** zlib's own checksum catches a changed byte, a cut file, and a host's page sent in its place. */
export async function inflate(url: string, { body }: Response): Promise<Uint8Array<ArrayBuffer>> {
  try {
    return new Uint8Array(
      await new Response((body as ReadableStream).pipeThrough(new DecompressionStream("deflate"))).arrayBuffer(),
    );
  } catch {
    damaged(url);
  }
}

export function damaged(url: string): never {
  suspects.add(url);
  fail("damaged", `${url} is damaged, or the host sent a page in its place. Upload the whole bundle again.`);
}

/** `--offline` writes each file again as a script that holds it in base64. */
async function readWrapped(url: string, query: string): Promise<Response> {
  const base64 = await loadScript<string>(`${url}.js${query}`).catch(() =>
    fail("offline", `${url}.js is missing. To search from file://, crawl with --offline.`),
  );
  try {
    const text = atob(base64 as string);
    const bytes = new Uint8Array(text.length);
    // A plain loop is many times quicker here than Uint8Array.from.
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    return new Response(bytes);
  } catch {
    fail("damaged", `${url}.js is damaged. Copy the whole bundle again.`);
  }
}
