// `./build.sh demo [URL|DIR] [--port N]`: crawls a site and serves its search.
import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { releaseBinary } from "./binary.mjs";
import { renderManual } from "./manual.mjs";
import { Failure, TARGET, emptyFolder, run, step } from "./shell.mjs";

/** @param {string[]} args */
function parse(args) {
  try {
    const { values, positionals } = parseArgs({ args, allowPositionals: true, options: { port: { type: "string" } } });
    if (positionals.length <= 1) return { source: positionals.at(0), port: values.port };
  } catch {
    // The usage says more than parseArgs does.
  }
  throw new Failure("Usage: ./build.sh demo [URL|DIR] [--port N]");
}

/**
 * @param {string} source
 * @param {string} site
 */
function copy(source, site) {
  try {
    const folder = fs.realpathSync(source);
    // Entry by entry, since the folder may be this checkout, in which the copy lies.
    for (const name of fs.readdirSync(folder).filter((name) => !/^(\.|node_modules$)/.test(name))) {
      const from = path.join(folder, name);
      if (`${fs.realpathSync(site)}${path.sep}`.startsWith(from + path.sep)) continue;
      fs.cpSync(from, path.join(site, name), { recursive: true, verbatimSymlinks: true });
    }
  } catch (error) {
    throw new Failure(
      `The demo works on a copy of ${source}, and could not make one. ${error instanceof Error ? error.message : error}`,
    );
  }
}

/** @param {string[]} args */
export function demo(args) {
  const { source, port } = parse(args);
  const live = source !== undefined && /^https?:\/\//i.test(source);
  if (source && !live && !fs.statSync(source, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Failure(`${source} is neither a folder nor a URL that starts with http:// or https://`);
  }
  const sitedig = releaseBinary();
  const site = emptyFolder(path.join(TARGET, "demo"));

  step(`Crawling ${source ?? "the manual"}`);
  if (live) {
    run([sitedig, "crawl", source, "--out", path.join(site, "sitedig")]);
  } else {
    // The box is added to a copy, so that trying sitedig changes nobody's files.
    if (source) copy(source, site);
    else renderManual(site);
    run([sitedig, "crawl", site, ...(source ? ["--inject"] : [])]);
  }
  const server = spawn(
    sitedig,
    ["serve", site, ...(live ? ["--base-url", source] : []), ...(port ? ["--port", port] : [])],
    { stdio: "inherit" },
  );
  // Or the server would outlive this process, and keep its port.
  process.on("SIGTERM", () => server.kill());
  server.on("exit", (code) => (process.exitCode = code ?? 0));
}
