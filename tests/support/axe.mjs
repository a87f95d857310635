import assert from "node:assert/strict";

import axe from "axe-core";

/** `state` names what the page shows, for the message. */
export async function assertAccessible(page, state) {
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
  );
  assert.deepEqual(found, [], state);
}
