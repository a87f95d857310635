// `sitedig-ui.js`: defines `<sitedig-search>`.

import { fail } from "../shared/errors.js";
import { once } from "../shared/once.js";
import type { Presenter } from "../shared/presenter.js";
import { RESULTS } from "../shared/requests.js";
import { loadScriptOrStored, ownScript, urlOf } from "../shared/script.js";
import { USUAL_FOLDER } from "../shared/sources.js";
import { folderOf } from "../shared/urls.js";
import { start } from "./start.js";

// With `type="module"`, a script is not told which element loaded it.
const script = ownScript ?? document.querySelector<HTMLScriptElement>('script[src*="sitedig-ui"]');
const folder = script ? folderOf(urlOf(script)) : undefined;

const url = (folder ?? USUAL_FOLDER) + RESULTS;
const loaded = new Map<string, Promise<Presenter>>();
const presenter = () =>
  once(loaded, url, async () => (await loadScriptOrStored<Presenter>(url)) ?? fail("damaged", `${url} is damaged`));

// The crawler writes the site's language in the place of this text.
start({ folder, presenter, language: "sitedig-site-language" }, script);
