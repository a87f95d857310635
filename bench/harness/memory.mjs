// What a tab keeps alive. The browser's own figures leave out WebAssembly's memories, and those of
// its process include every response that the debugger has seen.
import { theBrowser } from "./reader.mjs";

/** @typedef {(method: string, params?: object) => Promise<any>} Send */

/**
 * Playwright has no session for a worker, so this one is carried in the browser's.
 * @param {import("playwright-core").CDPSession} browser
 * @param {string} sessionId
 * @returns {Send} for one call at a time
 */
const channel = (browser, sessionId) => (method, params) =>
  new Promise((resolve, reject) => {
    browser.on("Target.receivedMessageFromTarget", function receive({ message }) {
      const { id, result, error } = JSON.parse(message);
      if (!id) return;
      browser.off("Target.receivedMessageFromTarget", receive);
      if (error) reject(new Error(`${method}: ${error.message}`));
      else resolve(result);
    });
    browser
      .send("Target.sendMessageToTarget", { sessionId, message: JSON.stringify({ id: 1, method, params }) })
      .catch(reject);
  });

/** @param {Send} send */
async function liveBytes(send) {
  await send("HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize } = await send("Runtime.getHeapUsage");
  const prototype = await send("Runtime.evaluate", { expression: "WebAssembly.Memory.prototype" });
  const { objects } = await send("Runtime.queryObjects", { prototypeObjectId: prototype.result.objectId });
  const functionDeclaration = "function () { return this.reduce((sum, memory) => sum + memory.buffer.byteLength, 0); }";
  const { result } = await send("Runtime.callFunctionOn", { objectId: objects.objectId, functionDeclaration });
  return { script: usedSize + backingStorageSize, wasm: result.value };
}

/** The bytes of the one open tab and its workers. */
export async function tabMemory() {
  const browser = await (await theBrowser()).newBrowserCDPSession();
  const { targetInfos } = await browser.send("Target.getTargets", { filter: [{ type: "page" }, { type: "worker" }] });
  const parts = [];
  for (const { targetId } of targetInfos) {
    const { sessionId } = await browser.send("Target.attachToTarget", { targetId });
    parts.push(await liveBytes(channel(browser, sessionId)));
  }
  await browser.detach();
  if (!parts.some(({ wasm }) => wasm > 0)) throw new Error("the engine's memory was not found in the tab");
  return parts.reduce((sum, { script, wasm }) => sum + script + wasm, 0);
}
