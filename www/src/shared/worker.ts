import { ignore } from "./errors.js";
import { orStored, STALL_MS, stalls } from "./network.js";
import { loadScript, trusted } from "./script.js";

/** Resolves with nothing where the worker is forbidden, missing or stalled. */
export async function startWorker(url: string): Promise<Worker | undefined> {
  const starting = start(url).catch(ignore);
  const patient = stalls(starting, STALL_MS).then((hangs) => (hangs ? undefined : starting));
  // With a stored copy the engine need not wait for the network, and runs on the page.
  return orStored(url, patient, ignore);
}

async function start(url: string): Promise<Worker | undefined> {
  // A worker's script must have the page's origin. From another, or from a disk, it runs as a copy.
  const copy = !url.startsWith(`${origin}/`) && new Blob([`(${await loadScript(url)})()`], { type: "text/javascript" });
  const worker = new Worker(trusted(copy ? URL.createObjectURL(copy) : url));
  return new Promise((resolve) => {
    worker.onmessage = () => resolve(worker);
    worker.onerror = (event) => {
      event.preventDefault();
      resolve(undefined);
    };
  });
}
