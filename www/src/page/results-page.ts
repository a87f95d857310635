// The results page's own controls. Its facets are a column beside the results, or a sheet where there is no room.

import { adoptStyles, h } from "../shared/dom.js";
import type { ResultsPage, Seat } from "../shared/parts.js";
import { followAddress } from "./address.js";
import { drawChips, drawSort } from "./choices.js";
import { drawFacets } from "./facets.js";
import styles from "./page.css";
import { say } from "./words.js";

/** An element may leave its page and enter it again. */
const drawers = new WeakMap<Seat, () => void>();

export const resultsPage: ResultsPage = (box, signal) => {
  const draw = drawers.get(box) ?? equip(box);
  drawers.set(box, draw);
  const writeAddress = followAddress(box, signal);
  const follow = () => {
    draw();
    writeAddress();
  };
  follow();
  return follow;
};

/** Returns the function that draws the controls for what is shown. */
function equip(box: Seat): () => void {
  const { panel, filters, summary, input } = box.view;
  const root = panel.getRootNode() as ShadowRoot;
  adoptStyles(root, styles, root.adoptedStyleSheets.length);
  const opener = h("button", "open-filters", { name: "open", "aria-haspopup": "dialog" });
  const [order, chips] = [h("span", ""), h("div", "chips")];
  const toolbar = h("div", "toolbar", {}, opener, order);
  const [title, done] = [h("div", "sheet-title"), h("button", "action done")];
  const sheet = h("dialog", "sheet", {}, title, done);
  summary.before(toolbar, chips);
  panel.after(sheet);

  opener.onclick = () => {
    title.after(filters);
    sheet.showModal();
  };
  done.onclick = () => sheet.close();
  sheet.onclose = () => panel.prepend(filters);
  sheet.onclick = ({ target }) => target === sheet && sheet.close();
  // The box's own keys would keep Escape from the sheet, and the arrows from a number or a list.
  for (const controls of [sheet, filters, toolbar]) controls.onkeydown = (event) => event.stopPropagation();

  const views = new Map();
  return () => {
    const { answer, summary: count = "" } = box.shown ?? {};
    const focused = root.activeElement as HTMLInputElement | null;
    const facets = answer ? drawFacets(box, answer, views) : [];
    replaceAround(focused, filters, facets);
    replaceAround(focused, order, answer ? drawSort(box, answer) : []);
    chips.replaceChildren(...drawChips(box));
    panel.classList.toggle("faceted", facets.length > 0);
    opener.textContent = title.textContent = sheet.ariaLabel = say(box, "filters");
    done.textContent = count || box.words.say("close");
    if (focused && !focused.isConnected) {
      const controls = [...root.querySelectorAll<HTMLInputElement>("button,input,select")];
      const same = controls.find(({ name, value }) =>
        focused.name ? name === focused.name : value && value === focused.value,
      );
      (same ?? (sheet.open ? done : input)).focus({ preventScroll: true });
    }
  };
}

/** Leaves the part that holds a field in use as it is, since a new one would lose the reader's place in it. */
function replaceAround(focused: Element | null, parent: HTMLElement, children: HTMLElement[]): void {
  const kept = focused?.matches(".range-end,select")
    ? [...parent.children].find((child) => child.contains(focused))
    : undefined;
  const at = children.findIndex((child) => child.ariaLabel === kept?.ariaLabel);
  if (!kept || at < 0) return parent.replaceChildren(...children);
  for (const child of [...parent.children]) if (child !== kept) child.remove();
  kept.before(...children.slice(0, at));
  kept.after(...children.slice(at + 1));
}
