// A download is given up for silence, and never for being slow.

import { fail, ignore, isWithdrawn } from "./errors.js";
import { MANIFEST, pageWide } from "./requests.js";

export const STALL_MS = 7000;
/** How long a silent network is waited for, where there is a stored copy. */
const STORED_MS = 2000;
const HANG_MS = 20_000;

const now = (): number => performance.now();

/**
 * Resolves with true once no download has moved for `ms`, or with false when `work` ends. Downloads
 * queue behind each other, so one that waits while others move has not stalled.
 */
export function stalls(work: Promise<unknown>, ms: number): Promise<boolean> {
  return new Promise((resolve) => {
    const check = () => {
      const left = (pageWide.heard ?? 0) + ms - now();
      if (left > 0) timer = setTimeout(check, left);
      else resolve(true);
    };
    let timer = setTimeout(check, ms);
    void work.catch(ignore).then(() => {
      clearTimeout(timer);
      resolve(false);
    });
  });
}

/** Resolves once the whole body is here, so that a cut connection is not taken for a damaged file. */
export async function request(url: string, init?: RequestInit): Promise<Response> {
  const controller = new AbortController();
  const heard = () => (pageWide.heard = now());
  const read = async () => {
    // Every other file is named by its content, so any cached copy is the right one.
    const cache = url.endsWith(MANIFEST) ? "no-cache" : "default";
    const response = await fetch(url, { cache, signal: controller.signal, ...init });
    const chunks: BlobPart[] = [];
    for (const reader = response.body?.getReader(); heard();) {
      const { value } = (await reader?.read()) ?? {};
      if (!value) break;
      chunks.push(value);
    }
    return { response, body: await new Blob(chunks).arrayBuffer() };
  };
  const reading = read();
  if (await stalls(reading, STALL_MS)) controller.abort();
  const failed = (cause: string, status: number) =>
    fail("network", `could not download ${url.split("?")[0]} (${cause})`, status);
  const { response, body } = await reading.catch((error: Error) =>
    failed(controller.signal.aborted ? "no answer" : error.message, 0),
  );
  if (!response.ok) failed(`HTTP ${response.status}`, response.status);
  return new Response(body, { headers: { "content-type": response.headers.get("content-type") ?? "" } });
}

/** What `attempt` gives or, where it fails or hangs, what `use` makes of the stored copy of `url`. */
export async function orStored<T>(
  url: string,
  attempt: Promise<T>,
  use: (copy: Response) => T | Promise<T>,
): Promise<T> {
  const hangs = await stalls(attempt, now() < (pageWide.hangsUntil ?? 0) ? 0 : STORED_MS);
  const isFinal = !hangs && (await attempt.then(() => true, isWithdrawn));
  // `caches` is missing on plain HTTP, and its very getter throws in a sandboxed frame.
  const copy = !isFinal && (await (async () => caches.match(url))().catch(ignore));
  if (!copy) return attempt;
  if (hangs && now() > (pageWide.hangsUntil ?? 0)) pageWide.hangsUntil = now() + HANG_MS;
  return (async () => use(copy))().catch(() => attempt);
}
