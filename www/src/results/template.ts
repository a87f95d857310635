// A result in the owner's own markup. Values go in as text, and never as attributes or markup.

import type { SearchResult } from "../api.js";

/** `values` has the nodes or the text for each `data-text`. An element that has no value is left out. */
export function fillTemplate(
  template: HTMLTemplateElement,
  result: SearchResult,
  values: Record<string, Node | string | false | undefined>,
): Node {
  const copy = document.importNode(template.content, true);
  const meta = (name: string) =>
    name.startsWith("meta.") && Object.hasOwn(result.meta, name.slice(5)) ? result.meta[name.slice(5)] : undefined;
  for (const element of copy.querySelectorAll<HTMLElement>("[data-text]")) {
    const name = element.dataset.text as string;
    const value = Object.hasOwn(values, name) ? values[name] : meta(name);
    // Their text would be code.
    if (!value || element.matches("script,style")) element.remove();
    else element.replaceChildren(typeof value === "string" ? value : value.cloneNode(true));
  }
  for (const image of copy.querySelectorAll<HTMLImageElement>("img[data-src]")) {
    const name = image.dataset.src as string;
    const source = name === "picture" ? result.picture : onOwnHost(meta(name), result.url);
    if (source) Object.assign(image, { loading: "lazy", src: source });
    else image.remove();
  }
  return copy;
}

function onOwnHost(value: string | undefined, page: string): string | undefined {
  const link = new URL(page);
  try {
    const { href, host, protocol } = new URL(value || "data:", page);
    return host === link.host && protocol === link.protocol ? href : undefined;
  } catch {
    return undefined;
  }
}
