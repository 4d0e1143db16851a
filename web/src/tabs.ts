import { h, icon } from "./dom.ts";
import type { IconName } from "./icons.ts";
import { Signal } from "./signal.ts";

export interface Tab {
  label: string;
  icon: IconName;
  /** Null for a tab that only a narrow screen has, where its panel takes the place of the others. */
  panel: HTMLElement | null;
}

/** A row of tabs, of which the arrow keys pick one. */
export class Tabs<Name extends string> {
  readonly element = h("div.tabs", { role: "tablist", ariaLabel: "View" });
  readonly picked = new Signal<{ byPointer: boolean }>();
  current: Name;
  readonly #tabs: [Name, HTMLButtonElement, HTMLElement | null][];

  constructor(tabs: Record<Name, Tab>, first: Name) {
    this.current = first;
    this.#tabs = (Object.entries(tabs) as [Name, Tab][]).map(([name, tab]) => {
      const onclick = ({ detail }: MouseEvent) => this.pick(name, detail > 0);
      const handle = h(
        "button",
        { type: "button", role: "tab", id: `tab-${name}`, onclick },
        icon(tab.icon),
        tab.label,
      );
      if (tab.panel) Object.assign(tab.panel, { role: "tabpanel", ariaLabel: tab.label });
      this.element.append(handle);
      return [name, handle, tab.panel];
    });
    this.element.onkeydown = ({ key }) => {
      const step = key === "ArrowRight" ? 1 : key === "ArrowLeft" ? -1 : 0;
      const shown = this.#tabs.filter(([, handle]) => handle.checkVisibility());
      const next =
        step && shown.at((shown.findIndex(([name]) => name === this.current) + step) % shown.length);
      if (!next) return;
      this.pick(next[0]);
      next[1].focus();
    };
    this.pick(first);
  }

  pick(wanted: Name, byPointer = false): void {
    this.current = wanted;
    for (const [name, handle, panel] of this.#tabs) {
      Object.assign(handle, { ariaSelected: String(name === wanted), tabIndex: name === wanted ? 0 : -1 });
      if (panel) panel.hidden = name !== wanted;
    }
    this.picked.emit({ byPointer });
  }

  offer(wanted: Name, isOffered: boolean): void {
    for (const [name, handle] of this.#tabs) if (name === wanted) handle.hidden = !isOffered;
  }
}
