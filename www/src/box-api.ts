// The public API of `<sitedig-search>`.

import type { SearchAnswer, SearchResult, SitedigError } from "./api.js";

export interface SitedigSearchElement extends HTMLElement {
  /** What the field holds. Setting it searches. */
  query: string;
  /** Puts the cursor in the field, and opens the dialog where the box is one. */
  open(): void;
  /** Closes the drop-down or the dialog. */
  close(): void;
}

export interface SitedigSearchAttributes {
  /** Default `dropdown`. It is read once, when the element enters the page. */
  mode?: "dropdown" | "dialog" | "page";
  /** Fixes a dialog's button in a corner of the window. */
  floating?: "";
  /** That corner. Default: at the bottom, on the side where lines end. */
  corner?: "top-left" | "top-right" | "bottom-left" | "bottom-right";
  /** A selector for the site's own search field or button, which then opens the dialog in place of ours. */
  field?: string;
  /** The shortcuts that open a dialog, separated by spaces. Default `/ ctrl+k`, where Cmd also counts as Ctrl. */
  keys?: string;
  /** The URLs of bundles, separated by spaces. Default: the script's folder, or from npm `/sitedig/`. */
  bundle?: string;
  /** As `BundleOptions.baseUrl`, for the first bundle. */
  "base-url"?: string;
  /** As `BundleOptions.credentials`. */
  credentials?: RequestCredentials;
  /** As `SearchOptions.path`. */
  path?: string;
  /** As `SearchOptions.sort`. */
  sort?: string;
  /** The filter keys to offer, separated by commas. Default: those that the site declares, and on a results page all. */
  facets?: string;
  /** Keeps no recent searches. */
  "no-recent"?: "";
  /** Results to show at a time. Default 6, or 10 on a results page. */
  limit?: string;
  /** Default: that of the page. */
  theme?: "light" | "dark";
  /** Leaves the terms unmarked on the page that a result opens. */
  "no-highlight"?: "";
  placeholder?: string;
  /** Replaces one of the box's texts, such as `text-more`. */
  [text: `text-${string}`]: string | undefined;
}

/** All of them bubble. */
export interface SitedigEventMap {
  /** An answer is shown. */
  "sitedig-search": CustomEvent<{ query: string; answer: SearchAnswer }>;
  /** Follows `sitedig-search` where nothing was found. */
  "sitedig-no-results": CustomEvent<{ query: string }>;
  /** A result is chosen. `rank` counts pages from 1. Cancel the event to open it yourself: `path` is `url` without its origin. */
  "sitedig-select": CustomEvent<{ query: string; url: string; path: string; rank: number; result: SearchResult }>;
  "sitedig-error": CustomEvent<{ query: string; error: SitedigError }>;
}

declare global {
  interface HTMLElementTagNameMap {
    "sitedig-search": SitedigSearchElement;
  }
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- merges into the DOM's own map
  interface GlobalEventHandlersEventMap extends SitedigEventMap {}
}
