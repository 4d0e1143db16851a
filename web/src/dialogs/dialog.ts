import { button, type Child, h, prose } from "../dom.ts";

/** Opens a modal dialog, which is gone once it is closed. */
export function openDialog(title: string, style: string, ...body: Child[]): HTMLDialogElement {
  const close = button("Close", () => dialog.close(), { icon: "close", style: "bare quiet" });
  const dialog = h(
    "dialog",
    { className: style, ariaLabel: title, onclose: () => dialog.remove() },
    h("header", {}, h("h2", {}, title), close),
    h("div.body", {}, ...body),
  );
  dialog.onmousedown = ({ target }) => {
    if (target === dialog) dialog.close();
  };
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function alert(title: string, message: string): void {
  const done = button("OK", () => dialog.close(), { style: "primary" });
  const dialog = openDialog(
    title,
    "",
    h("p", { role: "alert" }, ...prose(message)),
    h("div.actions", {}, done),
  );
  done.focus();
}

let notices: HTMLElement | undefined;

/** How many milliseconds a passing notice shows. */
const NOTICE_TIME = 5000;

function post(message: string, ...controls: Child[]): HTMLElement {
  notices ??= document.body.appendChild(h("div.notices", { role: "status" }));
  const notice = h("p", {}, h("span", {}, ...prose(message)), ...controls);
  notices.replaceChildren(notice);
  return notice;
}

/** A line at the foot of the page, which goes away by itself. */
export function notify(message: string): void {
  const notice = post(message);
  setTimeout(() => notice.remove(), NOTICE_TIME);
}

/** The same for what must not be missed, or has an action: it stays until it is answered or replaced. */
export function announce(message: string, action?: [label: string, act: () => unknown]): void {
  const act = () => {
    notice.remove();
    action?.[1]();
  };
  const notice = post(
    message,
    action && button(action[0], act, { style: "link" }),
    button("Got it", () => notice.remove(), { style: "link" }),
  );
}
