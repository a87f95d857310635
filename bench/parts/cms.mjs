// How many requests a crawl of a live CMS takes, with no option, and signed in as its administrator.
import fs from "node:fs";
import path from "node:path";
import { releaseBinary } from "../../scripts/binary.mjs";
import { emptyFolder, output } from "../../scripts/shell.mjs";
import { SCRATCH } from "../harness/build.mjs";
import { ACCOUNT, SYSTEMS, articles, start } from "../harness/cms.mjs";
import { show, table, verdict } from "../harness/figures.mjs";

const TARGET = 3;

/**
 * @param {import("../harness/cms.mjs").Running} site
 * @param {boolean} signedIn
 * @param {string[]} titles of the articles
 */
function crawl(site, signedIn, titles) {
  const cwd = emptyFolder(path.join(SCRATCH, "crawl"));
  const before = site.requests();
  const login = signedIn ? ["--login", site.login] : [];
  output([releaseBinary(), "crawl", site.url, "--out=bundle", "--report=report.json", ...login], {
    cwd,
    env: signedIn ? ACCOUNT : {},
  });
  /** @type {{ urls: { status: string, title: string }[] }} */
  const { urls } = JSON.parse(fs.readFileSync(path.join(cwd, "report.json"), "utf8"));
  const indexed = urls.filter(({ status }) => status === "indexed");
  const found = titles.filter((title) => indexed.some((page) => `${page.title} `.startsWith(`${title} `)));
  return {
    signedIn,
    articles: titles.length,
    found: found.length,
    pages: indexed.length,
    requests: site.requests() - before,
  };
}

/** @param {import("../main.mjs").Settings} settings */
export async function measure({ few }) {
  const all = articles(few(200));
  const titles = all.map(({ title }) => title);
  const rows = [];
  for (const name of /** @type {(keyof typeof SYSTEMS)[]} */ (Object.keys(SYSTEMS))) {
    const site = await start(name, path.join(SCRATCH, name), all);
    try {
      for (const signedIn of [false, true]) rows.push({ name, ...crawl(site, signedIn, titles) });
    } finally {
      site.stop();
    }
  }
  return rows;
}

/** @param {Awaited<ReturnType<typeof measure>>} rows */
export const write = (rows) =>
  table(
    ["CMS", "Articles indexed", "Pages indexed", "Requests", "For each page", "Target"],
    rows.map(({ name, signedIn, articles, found, pages, requests }) => [
      signedIn ? `${name}, with \`--login\`` : name,
      `${found} of ${articles}`,
      show.count(pages),
      show.count(requests),
      (requests / pages).toFixed(2),
      verdict(`${TARGET}`, found === articles && requests <= TARGET * pages),
    ]),
  );
