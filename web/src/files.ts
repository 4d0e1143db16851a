// Files that come in, by a drop or a picker, and files that are saved.

import type { Desk } from "./desk.ts";
import { h } from "./dom.ts";
import { writeLink } from "./link.ts";

/** The page as it was loaded, from which an export is made. */
const pristine = document.documentElement.cloneNode(true) as HTMLElement;

/** The fragment of the link that an exported page stands for. */
export const exportedLink = document.querySelector<HTMLMetaElement>("meta[name=grid-link]")?.content ?? null;

export function download(desk: Desk, extension: string, contents: BlobPart, type: string): void {
  const name = desk.title
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .slice(0, 60)
    .replace(/^-|-$/g, "");
  const href = URL.createObjectURL(new Blob([contents], { type }));
  h("a", { href, download: `${name || "puzzle"}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The playground itself, with a link that opens into play. A link has no char that means anything in HTML. */
export async function exportedPage(desk: Desk): Promise<string> {
  const page = pristine.cloneNode(true) as HTMLElement;
  const title = page.querySelector("title");
  page.querySelector("meta[name=grid-link]")?.remove();
  title?.replaceChildren(desk.title);
  title?.after(h("meta", { name: "grid-link", content: await writeLink(desk.work, true) }));
  return `<!doctype html>\n${page.outerHTML}\n`;
}

export function pickFiles(accept: string, take: (files: File[]) => unknown): void {
  const picker = h("input", { type: "file", accept, multiple: accept !== "" });
  picker.onchange = () => take([...(picker.files ?? [])]);
  picker.click();
}

export function onDrop(take: (files: File[]) => unknown): void {
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") === true;
  const show = (isOver: boolean) => document.body.classList.toggle("dropping", isOver);
  addEventListener("dragover", (event) => {
    if (hasFiles(event)) event.preventDefault();
    show(hasFiles(event));
  });
  addEventListener("dragleave", ({ relatedTarget }) => relatedTarget === null && show(false));
  addEventListener("drop", (event) => {
    show(false);
    if (!hasFiles(event)) return;
    event.preventDefault();
    take([...(event.dataTransfer?.files ?? [])]);
  });
}
