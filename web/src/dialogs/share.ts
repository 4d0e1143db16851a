import type { Desk } from "../desk.ts";
import { button, counted, fill, h } from "../dom.ts";
import { levelOf } from "../levels.ts";
import { LinkError, writeLink } from "../link.ts";
import { openDialog } from "./dialog.ts";

/** Some chat and mail apps cut a longer link. */
const SAFE_LENGTH = 4000;

export function openShare(desk: Desk, exportPage: () => unknown): void {
  const { work, outline } = desk;
  const canPlay = outline !== null && outline.kind !== "script";
  const field = h("input", {
    type: "text",
    readOnly: true,
    ariaLabel: "Link",
    onfocus: () => field.select(),
  });
  const playOnly = h("input", { type: "checkbox", disabled: !canPlay });
  const note = h("p.remark", { role: "status" });

  const update = async () => {
    const isPlayOnly = playOnly.checked;
    field.value = "";
    try {
      const link = `${location.href.split("#")[0]}#${await writeLink(work, isPlayOnly)}`;
      if (isPlayOnly !== playOnly.checked) return;
      field.value = link;
      const level = outline && levelOf(work, outline);
      const remarks = [
        level && level > 1 && `It opens at level ${level}, which is the input.`,
        link.length > SAFE_LENGTH &&
          `It has ${counted(link.length, "character")}, and some apps cut so long a link.`,
        location.protocol === "file:" &&
          "This playground is a file on your computer, so for someone else, export a page.",
      ];
      fill(note, remarks.filter(Boolean).join(" "));
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      fill(note, error.message);
    }
  };
  const copy = async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      fill(copyButton, "Copied");
    } catch {
      fill(note, "The browser would not copy it. It is selected, so copy it as you would any text.");
    }
  };
  const copyButton = button("Copy", copy, { style: "primary" });
  playOnly.onchange = () => {
    fill(copyButton, "Copy");
    void update();
  };
  openDialog(
    "Share",
    "",
    h("p", {}, "The link holds the whole program and its input. Nothing is uploaded."),
    h("div.field", {}, field, copyButton),
    h("label.option", {}, playOnly, "Open straight into play, with no editor"),
    note,
    h(
      "p.lead.apart",
      {},
      "Or send one file that plays offline.",
      button("Export a page", exportPage, { icon: "save" }),
    ),
  );
  copyButton.focus();
  void update();
}
