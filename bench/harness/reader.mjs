// A reader's visits to a hosted bundle, in Chromium.
import { launchChromium } from "../../scripts/chromium.mjs";
import { programs } from "../../scripts/setup.mjs";
import { median } from "./figures.mjs";
import { host } from "./host.mjs";

/** @typedef {import("./build.mjs").Engine} Engine */
/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").JSHandle<(query: string) => Promise<string[]>>} Search */
/** @typedef {{ bytes: number, ms: number, requests: number }} Cost */

/** Each runs in the page, and gives a function from a query to ten URLs whose excerpts have loaded. */
const LOADERS = {
  async sitedig() {
    await new Promise((onload, onerror) => {
      document.head.append(Object.assign(document.createElement("script"), { src: "/sitedig.js", onload, onerror }));
    });
    /** @type {import("../../www/src/api.js").Sitedig} */
    const api = Reflect.get(window, "sitedig");
    const index = await api.open();
    return async (/** @type {string} */ query) =>
      (await index.search(query, { limit: 10 })).results.map(({ url }) => url);
  },
  async pagefind() {
    /** @type {{ search(query: string): Promise<{ results: { data(): Promise<{ url: string }> }[] }> }} */
    const pagefind = await import(`${location.origin}/pagefind.js`);
    return async (/** @type {string} */ query) => {
      const { results } = await pagefind.search(query);
      return Promise.all(results.slice(0, 10).map(async (result) => (await result.data()).url));
    };
  },
};

/** Each engine's own field with a drop-down, as it comes. */
const BOXES = {
  sitedig: `<script src="/sitedig-ui.js" defer></script><sitedig-search></sitedig-search>`,
  pagefind: `<link rel="stylesheet" href="/pagefind-component-ui.css">
    <script src="/pagefind-component-ui.js" type="module"></script>
    <pagefind-config bundle-path="/"></pagefind-config><pagefind-searchbox></pagefind-searchbox>`,
};

const showsResult = () =>
  (document.querySelector("sitedig-search")?.shadowRoot ?? document).querySelector("[role=option] mark");

/** @type {Promise<import("playwright-core").Browser> | undefined} */
let browser;

export function theBrowser() {
  programs({ chromium: "chromium", openssl: "openssl" });
  return (browser ??= launchChromium(["--ignore-certificate-errors"]));
}

export const closeBrowser = async () => (await browser)?.close();

/**
 * @param {Engine} engine
 * @param {string} bundle
 * @param {string} lang
 */
export async function readerOf(engine, bundle, lang) {
  await theBrowser();
  const { url, traffic } = await host(bundle);
  const address = (more = {}) => `${url}/page.html?${new URLSearchParams({ lang, ...more })}`;

  /**
   * Runs `use` in a new profile, with an empty cache.
   * @template T
   * @param {(page: Page) => Promise<T>} use
   */
  async function visit(use) {
    const page = await (await theBrowser()).newPage({ locale: lang });
    await page.goto(address());
    Object.assign(traffic, { bytes: 0, requests: 0, slow: false });
    return use(page).finally(() => page.close());
  }

  /** @type {(page: Page) => Promise<Search>} */
  const load = (page) => page.evaluateHandle(LOADERS[engine]);

  /**
   * The median cost of a first visit.
   * @param {string[]} queries
   * @param {boolean} slow
   * @param {(page: Page, query: string) => Promise<unknown>} answer
   * @returns {Promise<Cost>}
   */
  async function firstVisits(queries, slow, answer) {
    /** @type {Cost[]} */
    const costs = [];
    for (const query of queries) {
      await visit(async (page) => {
        traffic.slow = slow;
        const start = performance.now();
        await answer(page, query);
        costs.push({ ...traffic, ms: performance.now() - start });
      });
    }
    const middle = (/** @type {keyof Cost} */ key) => median(costs.map((cost) => cost[key]));
    return { bytes: middle("bytes"), ms: middle("ms"), requests: middle("requests") };
  }

  return {
    traffic,
    /**
     * One long visit.
     * @template T
     * @param {(search: Search) => Promise<T>} use
     */
    stay: (use) => visit(async (page) => use(await load(page))),
    /** From the script tag to ten results. @param {string[]} queries */
    firstAnswer: (queries, slow = true) =>
      firstVisits(queries, slow, async (page, query) =>
        (await load(page)).evaluate((search, text) => search(text), query),
      ),
    /** From opening a page with the box to the first marked result on screen. @param {string[]} queries */
    firstAnswerInBox: (queries) =>
      firstVisits(queries, true, async (page, query) => {
        await page.goto(address({ body: BOXES[engine] }));
        await page.locator("input").first().fill(query);
        await page.waitForFunction(showsResult);
      }),
  };
}
