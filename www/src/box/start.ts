// What the box's script does on every page: it defines the element, and highlights after a result.

import type { SitedigSearchElement } from "../box-api.js";
import { h } from "../shared/dom.js";
import { highlightOnArrival } from "./arrive.js";
import { Box } from "./box.js";
import { Host, type Setting, TAG } from "./host.js";

/** Defines the element. With `data-floating`, `script` also adds one, and gives it its other `data-` attributes. */
export function start(setting: Setting, script?: Element | null): void {
  if (!customElements.get(TAG)) define(setting);

  const ready = () => {
    if (script?.hasAttribute("data-floating") && !document.querySelector(TAG) && isMainFrame()) addFloating(script);
    highlightOnArrival(new Host(document.querySelector(TAG) ?? document.documentElement, setting));
  };
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", ready);
  else ready();
}

/** A window's own page, or the frame of a frameset that has most of the window. */
const isMainFrame = (): boolean =>
  window === top ||
  (frameElement?.localName === "frame" && 2 * innerWidth * innerHeight > parent.innerWidth * parent.innerHeight);

function addFloating(script: Element): void {
  const { body, documentElement } = document;
  const box = h(TAG, "", { mode: "dialog", lang: body.lang || null, dir: body.dir || null });
  for (const { name, value } of script.attributes) if (name.startsWith("data-")) box.setAttribute(name.slice(5), value);
  // After the body, so that the site's layout and its rules for last children do not see it.
  documentElement.append(box);
}

function define(setting: Setting): void {
  const boxes = new WeakMap<HTMLElement, Box>();
  // Made on first use, since a constructor may run before the attributes are set.
  const boxOf = (element: HTMLElement): Box => {
    if (!boxes.has(element)) boxes.set(element, new Box(new Host(element, setting)));
    return boxes.get(element) as Box;
  };

  class SitedigSearch extends HTMLElement implements SitedigSearchElement {
    connectedCallback(): void {
      boxOf(this).connect();
    }

    disconnectedCallback(): void {
      boxOf(this).disconnect();
    }

    get query(): string {
      return boxOf(this).view.input.value;
    }

    set query(query: string) {
      boxOf(this).ask(query);
    }

    open(): void {
      boxOf(this).form.open();
    }

    close(): void {
      boxOf(this).form.close();
    }
  }
  customElements.define(TAG, SitedigSearch);
}
