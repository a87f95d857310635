// The box's texts, in the page's language.

import { box as english } from "../../locales/en.json";
import { ignore } from "../shared/errors.js";
import { once } from "../shared/once.js";
import type { Words } from "../shared/parts.js";
import { loadScriptOrStored } from "../shared/script.js";
import type { Host } from "./host.js";

/** A key may have a form for each plural category, such as `count-one`. */
type Texts = Record<string, string | undefined>;

const files = new Map<string, Promise<Texts | undefined>>();

/** The closest language that we have. */
export function tagFor(lang = ""): string {
  try {
    const { language, script } = new Intl.Locale(lang.replace("_", "-").replace(/^n[bn]\b/i, "no")).maximize();
    return [`${language}-${script}`.toLowerCase(), language].find((tag) => LANGUAGES.split(" ").includes(tag)) ?? "en";
  } catch {
    return "en";
  }
}

/** English stands in for a file that cannot be loaded. */
export async function loadWords(host: Host, tag: string): Promise<Words> {
  const texts =
    tag === "en"
      ? undefined
      : await once(files, tag, () => loadScriptOrStored<Texts>(`${host.home()}lang-${tag}.js`)).catch(ignore);
  return texts ? wordsOf(host, tag, texts) : wordsOf(host);
}

export function wordsOf(host: Host, tag = "en", texts: Texts = english): Words {
  let plurals: Intl.PluralRules;
  return {
    tag,
    say(key, value = "", fallback = (english as Texts)[key] ?? key) {
      let form: string = key;
      if (typeof value === "number") {
        form += `-${(plurals ??= new Intl.PluralRules(tag)).select(value)}`;
        // Not `toLocaleString`, whose first call is a long task on a phone.
        value = `${value}`;
      }
      const text = host.get(`text-${form}`) ?? host.get(`text-${key}`) ?? texts[form] ?? texts[key] ?? fallback;
      // A function, since `$` is special in a replacement string.
      return text.replace(/\{\w+\}/, () => value as string);
    },
  };
}
