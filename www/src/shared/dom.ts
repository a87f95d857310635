// Builds nodes. No string is ever parsed as markup, and no style is inline, so that text stays text
// and a strict Content Security Policy has nothing to refuse.

type Attributes = Record<string, string | number | boolean | null | undefined>;

/** Removes those whose value is null or undefined. */
export function setAttributes(element: Element, attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null) element.removeAttribute(name);
    else element.setAttribute(name, `${value}`);
  }
}

/** `part` is both the class that our styles use and the name for a site's `::part()`. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  part: string,
  attributes: Attributes = {},
  ...children: (Node | string | false)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  setAttributes(element, { ...(part && { class: part, part }), ...attributes });
  element.append(...(children.filter(Boolean) as (Node | string)[]));
  return element;
}

export function adoptStyles(root: DocumentOrShadowRoot, css: string, at = 0): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  // Before a site's own adopted rules, so that those win.
  const sheets = [...root.adoptedStyleSheets];
  sheets.splice(at, 0, sheet);
  root.adoptedStyleSheets = sheets;
}
