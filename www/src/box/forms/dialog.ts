// A button that opens the box over the whole page.

import { h, setAttributes } from "../../shared/dom.js";
import type { Controller } from "../controller.js";
import { icon, LENS } from "../../shared/icons.js";
import { float } from "./floating.js";
import type { Form } from "./form.js";
import { fieldOf, keysOf, onShortcut, takeOver } from "./openers.js";

export function dialog(box: Controller): Form {
  const { view, host } = box;
  const apple = /Mac|iP/.test(navigator.platform);
  const name = h("span", "button-label");
  const shortcut = h("kbd", "key", { "aria-hidden": true, dir: "ltr" }, apple ? "⌘ K" : "Ctrl K");
  const button = h("button", "button", { "aria-haspopup": "dialog" }, icon(LENS), name, shortcut);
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
  const backdrop = h("div", "backdrop", { hidden: "" }, modal);
  const hasPopover = "togglePopover" in backdrop;
  if (hasPopover) backdrop.setAttribute("popover", "manual");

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
    // Otherwise only a modal dialog gets out of a header that has a filter or a transform.
    if (hasPopover) modal.show();
    else if (!modal.open) modal.showModal();
    view.input.focus();
    view.input.select();
    box.resume();
  }

  function openWith(text?: string): void {
    open();
    if (text) box.ask(text);
  }

  function toggle(command: boolean): boolean {
    // A theme may have a box for phones and one for desktops, and hide either.
    if (!modal.open && !button.hidden && !button.getClientRects().length) return false;
    if (command && modal.open) close();
    else open();
    return true;
  }

  button.onclick = open;
  cancel.onclick = close;
  modal.onclose = () => cover(modal.open);
  // A drag that merely ends on the backdrop is no click.
  let onBackdrop = false;
  backdrop.onpointerdown = ({ target, clientX, clientY }) => {
    const { left, right, top, bottom } = modal.getBoundingClientRect();
    onBackdrop = target === backdrop || clientX < left || clientX > right || clientY < top || clientY > bottom;
  };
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
      onShortcut(host, toggle, signal);
      takeOver(host, openWith, signal);
      float(host, button, signal);
      addEventListener("focusin", (event) => event.composedPath().includes(host.element) || close(), { signal });
    },
    label({ say }, placeholder = say("search")) {
      const keys = keysOf(host);
      const command = apple ? "Meta" : "Control";
      setAttributes(button, {
        "aria-keyshortcuts": keys.join(" ").replace(/ctrl(\S+)/g, (_, key: string) => command + key.toUpperCase()),
      });
      shortcut.hidden = !keys.includes("ctrl+k");
      // A page that lacks the field keeps the button.
      button.hidden = !!host.get("field") && !!fieldOf(host, document, true);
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
