// `sitedig.js`: defines the global `sitedig`.

import type { Sitedig } from "../api.js";
import { pageWide } from "../shared/requests.js";
import { handBack, ownScript, urlOf } from "../shared/script.js";
import { sourcesOf } from "../shared/sources.js";
import { folderOf } from "../shared/urls.js";
import { BUILD, guarded, openRecovering } from "./recover.js";

if (!ownScript)
  throw Error(
    'sitedig: sitedig.js is not a module. Load it with a plain <script src>, or import the npm package "sitedig".',
  );
const home = folderOf(urlOf(ownScript));

const sitedig: Sitedig = {
  build: BUILD,
  async open(bundles, options) {
    const sources = sourcesOf(home, bundles, options);
    const own = sources.find(({ url }) => url === home) ?? { ...options, url: home };
    return guarded(undefined, () => openRecovering(own, sources));
  },
};

pageWide.loaders.set(home, Promise.resolve(sitedig));
// A copy that we loaded ourselves leaves the page's own global, and its default folder, in place.
if (!handBack(sitedig) || !("sitedig" in window)) Object.assign(window, { sitedig });
// The files of an --offline bundle call this.
Object.assign(window, { sitedigFile: (_name: string, base64: string) => handBack(base64) });
