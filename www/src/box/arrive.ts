// Highlights the page that a result opened.

import { takeNotice } from "../shared/arrival.js";
import { ignore } from "../shared/errors.js";
import type { Host } from "./host.js";

export function highlightOnArrival(host: Host): void {
  const notice = takeNotice();
  if (!notice) return;
  // The reader has the page. A failure here is not worth a message.
  Promise.all([host.setting.load("results"), host.index()])
    .then(([presenter]) => presenter.highlight(host, notice))
    .catch(ignore);
}
