import type { Desk, Keeping } from "./desk.ts";
import { announce } from "./dialogs/dialog.ts";
import { button, fill, h } from "./dom.ts";
import { Engine } from "./engine/engine.ts";
import { recall, remember } from "./preferences.ts";

type Action =
  | "run"
  | "solve"
  | "test"
  | "stop"
  | "examples"
  | "works"
  | "share"
  | "edit"
  | "saveProgram"
  | "savePng"
  | "saveGif"
  | "exportPage";

const KEEPING: Record<Keeping, [label: string, notice?: string]> = {
  untouched: [""],
  saved: ["Saved"],
  copied: ["Saved", "Another tab has changed this work, so yours is kept as a copy. Both are in My work."],
  savedWithoutInput: [
    "Input not saved",
    "The input is too large for this browser to keep. The program is saved.",
  ],
  unsaved: ["Not saved", "This browser will not keep your work. Save the program as a file, or copy a link."],
};

function themeButton(): HTMLElement {
  const { style } = document.documentElement;
  style.colorScheme = recall("theme") ?? "";
  const flip = () => {
    const isDark = style.colorScheme
      ? style.colorScheme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    style.colorScheme = isDark ? "light" : "dark";
    remember("theme", style.colorScheme);
  };
  return button("Light or dark", flip, { icon: "theme", style: "bare quiet" });
}

function saveMenu(actions: Record<Action, () => unknown>): HTMLElement {
  const item = (label: string, about: string, action: Action) => {
    const onclick = () => {
      menu.hidePopover();
      void actions[action]();
    };
    return h("button.quiet", { type: "button", onclick }, h("strong", {}, label), h("small", {}, about));
  };
  const menu = h(
    "div.menu",
    { popover: "auto" },
    item("Program", "the .grid file", "saveProgram"),
    item("Picture", "the board as it shows, as a PNG", "savePng"),
    item("Animation", "the steps under Watch, as a GIF", "saveGif"),
    item("Export", "one HTML file that plays offline", "exportPage"),
  );
  const opener = button("Save", () => {}, { icon: "save", style: "quiet roomy", tip: "Save as a file" });
  opener.popoverTargetElement = menu;
  return h("span.editing", {}, opener, menu);
}

export function header(desk: Desk, actions: Record<Action, () => unknown>): HTMLElement {
  const [title, keeping] = [h("h1"), h("span.keeping.editing")];
  const stop = button("Stop", actions.stop, { icon: "stop", style: "stop", tip: "Stop whatever is running" });
  Engine.slowness.on(() => stop.classList.toggle("urgent", Engine.isAnySlow));
  const retitle = () => {
    fill(title, desk.outline?.title ?? (desk.isChecked ? desk.title : ""));
    document.title = desk.outline?.title ? `${desk.title.slice(0, 80)} · grid` : "grid playground";
  };
  desk.opened.on(retitle);
  desk.checked.on(retitle);
  desk.kept.on((state) => {
    const [label, notice] = KEEPING[state];
    if (notice && keeping.dataset.state !== state) announce(notice);
    keeping.dataset.state = state;
    fill(keeping, label);
  });
  const logo = h("span.logo", { ariaHidden: "true" }, h("i"), h("i"), h("i"), h("i"));
  return h(
    "header.top",
    {},
    h("div.name", {}, logo, h("span.brand", {}, "grid"), title, keeping),
    h(
      "div.tasks",
      {},
      button("Run", actions.run, {
        icon: "play",
        style: "primary editing",
        tip: "Run main on the input (Ctrl+Enter)",
      }),
      button("Solve", actions.solve, {
        icon: "solve",
        style: "editing",
        tip: "Find a cheapest way to win (Ctrl+Shift+Enter)",
      }),
      button("Test", actions.test, { icon: "check", style: "editing", tip: "Check the program's tests" }),
      stop,
    ),
    h(
      "nav",
      { ariaLabel: "Work" },
      button("Examples", actions.examples, {
        icon: "examples",
        style: "quiet snug editing",
        tip: "Examples",
      }),
      button("My work", actions.works, { icon: "folder", style: "quiet roomy editing", tip: "My work" }),
      saveMenu(actions),
      button("Share", actions.share, { icon: "share", style: "roomy editing", tip: "Share as a link" }),
      button("See the rules", actions.edit, {
        icon: "code",
        style: "quiet roomy playing",
        tip: "See the rules in the editor",
      }),
      themeButton(),
    ),
  );
}
