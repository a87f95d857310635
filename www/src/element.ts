// The npm package's element module. Importing it defines `<sitedig-search>`, except on a server.

import { start } from "./box/start.js";
import { presenter } from "./results/presenter.js";

export type * from "./box-api.js";

if (globalThis.customElements) start({ presenter: async () => presenter });
