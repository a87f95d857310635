// A deploy deletes the files that an open tab, a cached manifest or a cached script still names. So
// after any failure the index is opened again past every cache, and the call is made once more.

import type { SearchIndex, Sitedig, SitedigError } from "../api.js";
import { ignore } from "../shared/errors.js";
import { LOADER } from "../shared/requests.js";
import { loadScript } from "../shared/script.js";
import type { Source } from "../shared/sources.js";
import { unseen } from "./download.js";
import { openEdition } from "./edition.js";

export async function openRecovering(home: Source, sources: Source[]): Promise<SearchIndex> {
  async function reopen(): Promise<SearchIndex> {
    const latest = await loadScript<Sitedig>(home.url + LOADER + unseen()).catch(ignore);
    // Another engine needs its own script. Only the public API is sure to be the same there.
    return latest && latest.build !== BUILD ? latest.open(sources) : openEdition(home, sources, unseen());
  }

  let edition = await openEdition(home, sources).catch((error: SitedigError) =>
    isFinal(error) ? Promise.reject(error) : reopen(),
  );
  let reopening: Promise<unknown> | undefined;

  async function attempt<T>(call: (index: SearchIndex) => Promise<T>): Promise<T> {
    const used = edition;
    try {
      return await call(used);
    } catch (error) {
      if (isFinal(error as SitedigError)) throw error;
      // Calls that fail together share one reopening. If it fails, what is loaded still serves.
      if (edition === used) {
        reopening ??= reopen()
          .then((next) => (edition = next))
          .finally(() => (reopening = undefined));
        await reopening.catch(() => Promise.reject(error));
      }
      return call(edition);
    }
  }

  return {
    search: (query, options) => attempt((index) => index.search(query, options)),
    matches: (query, root, options) => attempt((index) => index.matches(query, root, options)),
    store: (onProgress) => attempt((index) => index.store(onProgress)),
  };
}

export const BUILD = ENGINE_FILE + WORKER_FILE + STEMMER_SUFFIX;

/** Newer files would not help. A `DOMException`, such as an abort or a full disk, has a numeric code. */
const isFinal = (error?: SitedigError): boolean => !/^(network|damaged|version|offline)$/.test(error?.code ?? "");
