// `sitedig-ui.js`: defines `<sitedig-search>`.

import { fail } from "../shared/errors.js";
import { once } from "../shared/once.js";
import type { Parts } from "../shared/parts.js";
import { PARTS } from "../shared/requests.js";
import { loadScriptOrStored, ownScript, urlOf } from "../shared/script.js";
import { USUAL_FOLDER } from "../shared/sources.js";
import { folderOf } from "../shared/urls.js";
import { start } from "./start.js";

// With `type="module"`, a script is not told which element loaded it.
const script = ownScript ?? document.querySelector<HTMLScriptElement>('script[src*="sitedig-ui"]');
const folder = script ? folderOf(urlOf(script)) : undefined;

const loaded = new Map<string, Promise<unknown>>();

function load<Name extends keyof Parts>(name: Name): Promise<Parts[Name]> {
  const url = (folder ?? USUAL_FOLDER) + PARTS[name];
  const run = async () => (await loadScriptOrStored(url)) ?? fail("damaged", `${url} is damaged`);
  return once(loaded, url, run) as Promise<Parts[Name]>;
}

// The crawler writes the site's language in the place of this text.
start({ folder, load, language: "sitedig-site-language" }, script);
