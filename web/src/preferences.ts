// Choices that are not worth a word if the browser will not keep them.

type Name = "theme" | "welcomed" | "split";

export function recall(name: Name): string | null {
  try {
    return localStorage.getItem(`grid.${name}`);
  } catch {
    return null;
  }
}

export function remember(name: Name, value: string): void {
  try {
    localStorage.setItem(`grid.${name}`, value);
  } catch {
    // It lasts until the page is closed.
  }
}
