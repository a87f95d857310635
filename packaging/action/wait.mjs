// Waits until a host serves the new deploy, which can be minutes after the upload.
import { setTimeout as sleep } from "node:timers/promises";
import { Failure } from "../../scripts/shell.mjs";

/**
 * The crawl's own password, for the crawled origin alone. `fetch` drops it on a redirect to another.
 * @param {URL} url
 * @param {string} source
 * @returns {Record<string, string>}
 */
function credentials(url, source) {
  const { SITEDIG_USER: user, SITEDIG_PASSWORD: password = "" } = process.env;
  if (!user || !URL.canParse(source) || new URL(source).origin !== url.origin) return {};
  return { authorization: `Basic ${Buffer.from(`${user}:${password}`).toString("base64")}` };
}

/**
 * The URL is requested as it is. A query that got past a CDN would not show what the crawler will see.
 * @param {string} address
 * @param {string} text
 * @param {number} seconds
 * @param {string} source
 */
export async function waitForSite(address, text, seconds, source) {
  if (!/^https?:\/\/[^/@]+(\/|$)/i.test(address) || !URL.canParse(address))
    throw new Failure("`wait-for` must be a whole URL, with no password");
  if (!(seconds >= 0)) throw new Failure("`wait-seconds` must be a number");
  const url = new URL(address);
  const deadline = Date.now() + seconds * 1000;
  for (let pause = 250; ; pause = Math.min(2 * pause, 5000)) {
    const problem = await fetch(url, { headers: credentials(url, source), signal: AbortSignal.timeout(20_000) })
      .then(async (response) => {
        const body = await response.text();
        return !response.ok ? `answers with ${response.status}` : body.includes(text) ? "" : `does not hold "${text}"`;
      })
      .catch(() => "does not answer");
    if (!problem) return;
    if (Date.now() >= deadline) throw new Failure(`After ${seconds} seconds, ${url} ${problem}. Nothing was crawled.`);
    await sleep(pause);
  }
}
