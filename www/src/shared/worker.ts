import { loadScript } from "./script.js";

/** Resolves with nothing where the worker is forbidden, missing or stalled. */
export const startWorker = (url: string): Promise<Worker | undefined> =>
  new Promise((resolve) => {
    setTimeout(resolve, 10_000);
    const start = async () => {
      // A worker's script must have the page's origin. From another, or from a disk, it runs as a copy.
      const copy =
        !url.startsWith(`${origin}/`) && new Blob([`(${await loadScript(url)})()`], { type: "text/javascript" });
      const worker = new Worker(copy ? URL.createObjectURL(copy) : url);
      worker.onmessage = () => resolve(worker);
      worker.onerror = (event) => {
        event.preventDefault();
        resolve(undefined);
      };
    };
    start().catch(() => resolve(undefined));
  });
