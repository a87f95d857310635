// Highlights the page that a result opened, whether it was loaded or a router brought it.

import { takeNotice } from "../shared/arrival.js";
import { ignore } from "../shared/errors.js";
import type { Host } from "./host.js";

/** A router changes the address when it is ready, and tells nobody. */
const POLL_MS = 100;
const POLLS = 150;

export function highlightOnArrival(host: Host, polls = 0): void {
  const notice = takeNotice();
  if (!notice) return void (polls && setTimeout(() => highlightOnArrival(host, polls - 1), POLL_MS));
  // The reader has the page. A failure here is not worth a message.
  host.index().catch(ignore);
  host.setting
    .presenter()
    .then((presenter) => presenter.highlight(host, notice))
    .catch(ignore);
}

export const highlightAfterRouting = (host: Host): void => highlightOnArrival(host, POLLS);
