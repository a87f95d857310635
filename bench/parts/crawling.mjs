// A crawl of a site that is slow to answer, beside `wget -r`.
import { execFile } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { releaseBinary } from "../../scripts/binary.mjs";
import { programs } from "../../scripts/setup.mjs";
import { emptyFolder } from "../../scripts/shell.mjs";
import { SCRATCH } from "../harness/build.mjs";
import { show, table, verdict } from "../harness/figures.mjs";
import { siteFolder } from "../harness/sites.mjs";

const DELAY_MS = 50;
const CONCURRENCY = 8;
const TARGET = 1.25;

/**
 * Times a crawler against a server of its own.
 * @param {string} crawler
 * @param {string} site
 * @param {number} atOnce requests that it may have under way
 * @param {string[]} command to which the URL is added
 */
async function crawl(crawler, site, atOnce, [program, ...args]) {
  const seen = { requests: 0, pages: 0 };
  const server = http.createServer(async (request, response) => {
    const file = path.join(site, new URL(`${request.url}`, "http://localhost").pathname.replace(/\/$/, "/index.html"));
    const [body] = await Promise.all([fs.promises.readFile(file).catch(() => undefined), sleep(DELAY_MS)]);
    const isPage = body && file.endsWith(".html");
    seen.requests += 1;
    seen.pages += isPage ? 1 : 0;
    response
      .writeHead(body ? 200 : 404, { "content-type": isPage ? "text/html" : "application/octet-stream" })
      .end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const place = { cwd: emptyFolder(path.join(SCRATCH, "crawl")), env: { ...process.env, no_proxy: "127.0.0.1" } };
  const start = performance.now();
  await promisify(execFile)(program, [...args, `http://127.0.0.1:${port}/`], place)
    .catch((error) => {
      // wget exits with 8 after any broken link.
      if (error.code !== 8) throw error;
    })
    .finally(() => server.close());
  const seconds = (performance.now() - start) / 1000;
  return { crawler, atOnce, ...seen, seconds, limit: (seen.requests * DELAY_MS) / atOnce / 1000 };
}

/** @param {import("../main.mjs").Settings} settings */
export async function measure({ quick }) {
  programs({ wget: "wget" });
  const site = siteFolder(quick ? "handbook-fr" : "postgres");
  return [
    await crawl("sitedig", site, CONCURRENCY, [
      releaseBinary(),
      "crawl",
      "--out=bundle",
      `--concurrency=${CONCURRENCY}`,
    ]),
    await crawl("`wget -r`", site, 1, ["wget", "--quiet", "--recursive", "--level=inf", "--accept=html"]),
  ];
}

/** @param {Awaited<ReturnType<typeof measure>>} rows */
export const write = (rows) =>
  table(
    ["Crawler", "At once", "Pages fetched", "Time", "Limit", "Ratio", "Target"],
    rows.map(({ crawler, atOnce, pages, seconds, limit }) => [
      crawler,
      `${atOnce}`,
      show.count(pages),
      show.seconds(seconds),
      show.seconds(limit),
      (seconds / limit).toFixed(2),
      crawler === "sitedig" ? verdict(`${TARGET}`, seconds / limit <= TARGET) : "",
    ]),
  );
