// A static host for a bundle: HTTP/2, gzip for the types that real hosts compress, and a slow link.
import { once } from "node:events";
import fs from "node:fs";
import http2 from "node:http2";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import zlib from "node:zlib";
import { output } from "../../scripts/shell.mjs";

/** @type {Record<string, string | undefined>} */
const COMPRESSED = {
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".wasm": "application/wasm",
};

const ROUND_TRIP_MS = 150;
const BITS_PER_MS = 1600;

/** @type {string | undefined} */
let keyAndCertificate;

/**
 * Serves a bundle at the root. `/page.html` is free of charge, and holds what its query says.
 * @param {string} folder
 */
export async function host(folder) {
  keyAndCertificate ??= output(
    "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout - -out -".split(" "),
  );
  const traffic = { bytes: 0, requests: 0, slow: false };
  /** @type {Map<string, Buffer>} */
  const bodies = new Map();
  let pipeFreeAt = 0;

  const server = http2.createSecureServer(
    { key: keyAndCertificate, cert: keyAndCertificate },
    async (request, response) => {
      const { pathname, searchParams } = new URL(request.url, "https://localhost");
      if (pathname === "/page.html") {
        const head = `<!doctype html><html lang="${searchParams.get("lang")}"><link rel="icon" href="data:,"><title>Page</title>`;
        response.writeHead(200, { "content-type": "text/html" });
        return response.end(head + (searchParams.get("body") ?? ""));
      }
      const file = path.join(folder, pathname);
      if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile()) return response.writeHead(404).end();
      const type = COMPRESSED[path.extname(file)];
      const body = bodies.get(file) ?? (type ? zlib.gzipSync(fs.readFileSync(file)) : fs.readFileSync(file));
      bodies.set(file, body);
      traffic.bytes += body.length;
      traffic.requests += 1;
      if (traffic.slow) {
        // Requests wait side by side, and then share one pipe.
        await sleep(ROUND_TRIP_MS);
        pipeFreeAt = Math.max(pipeFreeAt, performance.now()) + (body.length * 8) / BITS_PER_MS;
        await sleep(pipeFreeAt - performance.now());
      }
      response.writeHead(
        200,
        type ? { "content-type": type, "content-encoding": "gzip" } : { "content-type": "application/octet-stream" },
      );
      return response.end(body);
    },
  );
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `https://127.0.0.1:${port}`, traffic };
}
