// A workspace may be a stranger's. Its text must stay text wherever we show it.
import * as path from "node:path";

const ZERO_WIDTH_SPACE = "\u200b";

/** For notifications, prompts and labels, where `[a](command:b)` would be a link and `$(c)` an icon. */
export function plain(text: string): string {
  return text.replace(/([\]$])\(/g, `$1${ZERO_WIDTH_SPACE}(`);
}

export function html(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function reason(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function isInside(folder: string, file: string): boolean {
  const relative = path.relative(folder, file);
  return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
}
