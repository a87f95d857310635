// A button that opens the box over the whole page.

import { h, setAttributes } from "../../shared/dom.js";
import type { Controller } from "../controller.js";
import { icon, LENS } from "../icons.js";
import type { Form } from "./form.js";

export function dialog(box: Controller): Form {
  const { view } = box;
  const apple = /Mac|iP/.test(navigator.platform);
  const name = h("span", "button-label");
  const shortcut = h("kbd", "key", { "aria-hidden": true, dir: "ltr" }, apple ? "⌘ K" : "Ctrl K");
  const keys = `/ ${apple ? "Meta" : "Control"}+K`;
  const button = h(
    "button",
    "button",
    { "aria-haspopup": "dialog", "aria-keyshortcuts": keys },
    icon(LENS),
    name,
    shortcut,
  );
  const cancel = h("button", "close");
  const bar = h("div", "bar", {}, view.field, cancel);
  // `closedby` lets a phone's Back close it.
  const modal = h(
    "dialog",
    "dialog",
    { "aria-modal": true, tabindex: -1, closedby: "closerequest" },
    bar,
    view.panel,
    view.status,
  );
  // Not `showModal`, which restyles every element of the page: a fifth of a second for a long page on a phone.
  const backdrop = h("div", "backdrop", { popover: "manual", hidden: "" }, modal);

  function cover(shown: boolean): void {
    if (backdrop.hidden === shown && backdrop.isConnected) backdrop.togglePopover?.(shown);
    backdrop.hidden = !shown;
  }

  function close(): void {
    modal.close();
    cover(false);
  }

  const drawn = () => view.showPanel(!!box.shown);

  function open(): void {
    cover(true);
    modal.show();
    view.input.focus();
    view.input.select();
    box.resume();
  }

  function onShortcut(event: KeyboardEvent): void {
    const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
    const [target] = event.composedPath() as HTMLElement[];
    const command = (ctrlKey || metaKey) && !altKey;
    // An editor has its own use for Ctrl-K. Autofill sends key events with no key.
    const pressed = command
      ? key?.toLowerCase() === "k" && !shiftKey
      : key === "/" && !target?.matches?.("input,textarea,select");
    if (!pressed || event.defaultPrevented || target?.isContentEditable) return;
    // A theme may have a box for phones and one for desktops, and hide either.
    if (!backdrop.parentElement?.getClientRects().length) return;
    event.preventDefault();
    event.stopPropagation();
    if (command && modal.open) close();
    else open();
  }

  button.onclick = open;
  cancel.onclick = close;
  modal.onclose = () => cover(modal.open);
  // A drag that merely ends on the backdrop is no click.
  let onBackdrop = false;
  backdrop.onpointerdown = ({ target }) => (onBackdrop = target === backdrop);
  backdrop.onclick = () => {
    if (onBackdrop) close();
    onBackdrop = false;
  };
  modal.onkeydown = (event) => {
    if (event.key !== "Tab") return;
    const stops = [...modal.querySelectorAll<HTMLElement>("input,button")].filter((control) => control.offsetWidth);
    if (event.shiftKey) stops.reverse();
    event.preventDefault();
    (stops[stops.indexOf(event.target as HTMLElement) + 1] ?? stops[0])?.focus();
  };

  return {
    nodes: [button, backdrop],
    connect(signal) {
      // Capturing comes before a theme's own handler for its old search box.
      addEventListener("keydown", onShortcut, { signal, capture: true });
      addEventListener("focusin", (event) => event.composedPath().includes(box.host.element) || close(), { signal });
    },
    label({ say }, placeholder = say("search")) {
      name.textContent = placeholder;
      cancel.textContent = say("close");
      setAttributes(modal, { "aria-label": say("search") });
    },
    open,
    close,
    isOpen: () => modal.open,
    escape() {
      const wasOpen = modal.open;
      close();
      return wasOpen;
    },
    drawn,
  };
}
