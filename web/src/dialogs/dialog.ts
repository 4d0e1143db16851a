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

/** A line at the foot of the page, which goes away by itself. */
export function notify(message: string, action?: [label: string, act: () => unknown]): void {
  notices ??= document.body.appendChild(h("div.notices", { role: "status" }));
  const act = () => {
    notice.remove();
    action?.[1]();
  };
  const notice = h(
    "p",
    {},
    h("span", {}, ...prose(message)),
    action && button(action[0], act, { style: "link" }),
  );
  notices.replaceChildren(notice);
  setTimeout(() => notice.remove(), action ? 9000 : 5000);
}
