// The browser of the tests, the benchmarks and the package trials.
import { chromium } from "playwright-core";
import { onPath } from "./shell.mjs";

const QUIET = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
];

/**
 * Starts the `chromium` on the PATH, or else an installed Google Chrome.
 * @param {string[]} [flags]
 */
export function launchChromium(flags = []) {
  const executablePath = onPath("chromium");
  return chromium.launch({
    ...(executablePath ? { executablePath } : { channel: "chrome" }),
    args: [...QUIET, "--no-proxy-server", ...flags],
  });
}
