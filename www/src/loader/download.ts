// Brings one file of a bundle: over HTTP, from the stored copy, or from a disk.

import { fail, ignore } from "../shared/errors.js";
import { pageWide, request } from "../shared/requests.js";
import { loadScript } from "../shared/script.js";
import type { Source } from "../shared/sources.js";
import { onDisk } from "../shared/urls.js";

/** URLs whose copy in the browser's cache may be bad, and is to be replaced on the next try. */
export const suspects = new Set<string>();

/** A query string that no cache has seen, for the files whose names never change. */
export const unseen = (): string => `?${Date.now()}`;

/** Resolves with the inflated bytes. */
export async function download(folder: Source, name: string, query = ""): Promise<Uint8Array<ArrayBuffer>> {
  const url = folder.url + name;
  if (onDisk(url)) return inflate(url, await readWrapped(url, query));
  try {
    return await inflate(url, await get(url + query, folder));
  } catch (error) {
    suspects.add(url);
    // `caches` is missing on plain HTTP, and its very getter throws in a sandboxed frame.
    const stored = await (async () => caches.match(url))().catch(ignore);
    if (!stored) throw error;
    return inflate(url, stored);
  }
}

/** Resolves once the whole body is here, so that a cut connection is not taken for a damaged file. */
export async function get(url: string, { credentials }: Source): Promise<Response> {
  const early = pageWide.early.get(url);
  pageWide.early.delete(url);
  try {
    const response = await (early ?? request(url, { credentials, ...(suspects.delete(url) && { cache: "reload" }) }));
    if (!response.ok) throw Error(`HTTP ${response.status}`);
    return new Response(await response.arrayBuffer(), {
      headers: { "content-type": response.headers.get("content-type") ?? "" },
    });
  } catch (error) {
    fail("network", `could not download ${url.split("?")[0]} (${(error as Error).message})`);
  }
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
