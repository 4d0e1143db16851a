import type { Desk } from "../desk.ts";
import { button, counted, h, refill } from "../dom.ts";
import * as shelf from "../shelf.ts";
import { openDialog } from "./dialog.ts";

/** What is on the shelf. Deleting can be undone for as long as the dialog is open. */
export function openWorks(desk: Desk, open: (stored: shelf.Stored) => void, openFile: () => void): void {
  const [list, deleted] = [h("ul.works"), new Map<string, shelf.Stored>()];

  const row = (stored: shelf.Stored) => {
    const { id, title, savedAt, work, painting } = stored;
    const when = new Date(savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const facts = [
      when,
      counted(work.program.trimEnd().split("\n").length, "line"),
      id === desk.slot?.id && "open now",
    ];
    const words = [h("strong", {}, title), h("small", {}, facts.filter(Boolean).join(" · "))];
    const pick = () => {
      dialog.close();
      open(shelf.load(id) ?? stored);
    };
    const remove = () => {
      deleted.set(id, stored);
      shelf.remove(id);
      if (id === desk.slot?.id) desk.forget();
      update();
    };
    const restore = () => {
      shelf.save(null, { title, work, painting });
      deleted.delete(id);
      update();
    };
    const isDeleted = deleted.has(id);
    return h(
      "li",
      {},
      h("button.quiet", { type: "button", onclick: pick, disabled: isDeleted }, ...words),
      isDeleted
        ? button("Bring back", restore)
        : button(`Delete ${title}`, remove, { icon: "trash", style: "bare quiet" }),
    );
  };
  const update = () => {
    const all = [...shelf.list(), ...deleted.values()].sort((one, other) => other.savedAt - one.savedAt);
    refill(
      list,
      ...all.map(row),
      all.length === 0 && h("li.remark", {}, "Nothing yet. Whatever you change is kept here."),
    );
  };
  const fromFile = () => {
    dialog.close();
    openFile();
  };
  update();
  const lead = h(
    "p.lead",
    {},
    "Kept in this browser as you type.",
    button("Open a .grid file", fromFile, { icon: "open" }),
  );
  const dialog = openDialog("My work", "", lead, list);
}
