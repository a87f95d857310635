// The npm package's element module. Importing it defines `<sitedig-search>`, except on a server.

import { start } from "./box/start.js";
import { resultsPage } from "./page/results-page.js";
import { presenter } from "./results/presenter.js";
import type { Parts } from "./shared/parts.js";

export type * from "./box-api.js";

const parts: Parts = { results: presenter, page: resultsPage };

if (globalThis.customElements) start({ load: async (name) => parts[name] });
