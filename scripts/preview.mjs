// Starts a preview of a site, and searches it in a browser as a reader would.
import { spawn } from "node:child_process";
import { Failure, WINDOWS, portable, succeeds } from "./shell.mjs";

/**
 * Runs a command that ends in `sitedig serve`, until `stop` is called.
 * @param {string[]} command
 * @param {import("./shell.mjs").Place} [place]
 * @returns {Promise<{ url: string, stop: () => void }>} `url` is that of the search page
 */
export function startPreview(command, { cwd, env } = {}) {
  const [program, ...args] = portable(command);
  // A group of its own, so that stopping it also stops what npx or a shell started.
  const child = spawn(program, args, {
    cwd,
    env: { ...process.env, ...env },
    detached: !WINDOWS,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const stop = () =>
    void (WINDOWS ? succeeds(["taskkill", "/t", "/f", "/pid", `${child.pid}`]) : process.kill(-Number(child.pid)));
  let printed = "";
  return new Promise((resolve, reject) => {
    child.stderr.on("data", (text) => (printed += text));
    child.stdout.on("data", (text) => {
      const [, url] = /Search the site at (\S+)\n/.exec((printed += text)) ?? [];
      if (url) resolve({ url, stop });
    });
    child
      .on("error", reject)
      .on("close", () => reject(new Failure(`${printed}\`${command.join(" ")}\` ended without serving`)));
  });
}

/**
 * Types into the page's box, and clicks the first result.
 * @param {import("playwright-core").Page} page
 * @param {string} query
 * @param {() => Promise<void>} [whileOpen] runs with the results on screen
 * @returns {Promise<URL>} where that led
 */
export async function followFirstResult(page, query, whileOpen) {
  const from = page.url();
  const box = page.locator("sitedig-search").first();
  await box.locator("input").waitFor({ state: "attached" });
  if ((await box.getAttribute("mode")) === "dialog") await box.locator("button").first().click();
  // Key by key, since many themes have shortcuts that must not fire.
  await box.locator("input").pressSequentially(query);
  await box.locator(".busy").waitFor({ state: "detached" });
  await whileOpen?.();
  await box
    .locator("a")
    .filter({ has: page.locator("mark") })
    .first()
    .click();
  await page.waitForURL((url) => url.pathname !== new URL(from).pathname);
  return new URL(page.url());
}
