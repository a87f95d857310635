// What opens the dialog besides its button: the shortcuts, and the site's own search field.

import type { Host } from "../host.js";

const SITES_FIELD = "input[type=search],input[name=q],input[name=s]";

export function keysOf(host: Host): string[] {
  // An injected box is a guest, and leaves `/` to a search that the site has.
  const isGuest = host.element.matches("[floating]:not([field])") && document.querySelector(SITES_FIELD);
  return (host.get("keys")?.toLowerCase() ?? (isGuest ? "ctrl+k" : "/ ctrl+k")).split(/[\s,]+/);
}

/** `act` is told whether the shortcut was one with Ctrl, and returns false where the box has no use for it. */
export function onShortcut(host: Host, act: (command: boolean) => boolean, signal: AbortSignal): void {
  const listener = (event: KeyboardEvent) => {
    const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
    const [target] = event.composedPath() as HTMLElement[];
    const command = (ctrlKey || metaKey) && !altKey;
    // Autofill sends key events with no key, and an editor has its own use for Ctrl-K.
    if (!key || event.defaultPrevented || target?.isContentEditable) return;
    if (command ? shiftKey : target?.matches?.("input,textarea,select")) return;
    if (!keysOf(host).includes((command ? "ctrl+" : "") + key.toLowerCase()) || !act(command)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  // Capturing comes before a theme's handler for its old search box. A floating box lets the site go first.
  const capture = !host.element.matches("[floating]:not([field])");
  addEventListener("keydown", listener, { signal, capture });
  if (!capture)
    host.element.shadowRoot?.addEventListener("keydown", listener as EventListener, { signal, capture: true });
}

/** The field that the box takes over, around `at` or `inside` it. A selector that is not valid matches nothing. */
export function fieldOf(host: Host, at: EventTarget | null, inside: boolean): Element | null | undefined {
  try {
    return (at as Element)[inside ? "querySelector" : "closest"](host.get("field") as string);
  } catch {
    return undefined;
  }
}

/** A click, a key or text opens the dialog, and focus alone does not, so that Tab can pass the field. */
export function takeOver(host: Host, open: (text?: string) => void, signal: AbortSignal): void {
  const listener = (event: Event) => {
    const { type, target, key = "", ctrlKey, metaKey } = event as KeyboardEvent;
    const isTyped = key.length === 1 && !ctrlKey && !metaKey;
    const field = host.get("field") && fieldOf(host, target, type === "submit");
    if (!field || (type === "keydown" && !isTyped && key !== "Enter")) return;
    event.stopPropagation();
    // A letter goes on into the dialog's field, which has the focus by then.
    if (!isTyped) event.preventDefault();
    // Pasted or dictated text has reached the site's field already.
    const input = target as HTMLInputElement;
    open(type === "input" ? input.value : "");
    if (type === "input") input.value = "";
  };
  for (const type of ["click", "keydown", "input", "submit"])
    addEventListener(type, listener, { signal, capture: true });
}
