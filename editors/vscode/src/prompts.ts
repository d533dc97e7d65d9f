// Native inputs. Each throws Cancelled when it is dismissed.
import * as vscode from "vscode";
import type { Answer, Operation, Parameter, Question } from "./protocol";
import { plain } from "./text";

const NO_OR_YES = [
  { label: "No", value: undefined },
  { label: "Yes", value: true },
];

export class Cancelled extends Error {}

function answered<T>(answer: T | undefined): T {
  if (answer === undefined) throw new Cancelled();
  return answer;
}

export async function pick<T>(
  title: string,
  prompt: string,
  items: (vscode.QuickPickItem & { value: T })[],
): Promise<T> {
  const options = { title, placeHolder: prompt, ignoreFocusOut: true, matchOnDescription: true };
  return answered(await vscode.window.showQuickPick(items, options)).value;
}

async function pickMany<T>(
  title: string,
  prompt: string,
  items: (vscode.QuickPickItem & { value: T })[],
): Promise<T[]> {
  const options = { title, placeHolder: prompt, ignoreFocusOut: true, canPickMany: true } as const;
  return answered(await vscode.window.showQuickPick(items, options)).map((item) => item.value);
}

export async function confirm(message: string, button: string, detail = ""): Promise<true> {
  answered(await vscode.window.showWarningMessage(plain(message), { modal: true, detail: plain(detail) }, button));
  return true;
}

/** A question from the server. It has no default answer. */
export async function ask(title: string, { prompt, choices, confirm }: Question): Promise<Answer> {
  if (confirm) {
    // Not a dialog, which would cover the preview and stop it from scrolling.
    return answered(await pick(plain(prompt), title, NO_OR_YES));
  }
  if (choices.length) {
    const items = choices.map(({ value, label }) => ({ label: plain(value), description: plain(label), value }));
    return pick(title, prompt, items);
  }
  const validateInput = (text: string) =>
    text.trim() ? undefined : `${plain(prompt)} Type an answer, or press Escape.`;
  return answered(
    await vscode.window.showInputBox({ title, prompt: plain(prompt), ignoreFocusOut: true, validateInput }),
  );
}

/** A parameter that has a default, which `undefined` keeps. */
export async function askOptional(title: string, parameter: Parameter): Promise<Answer | undefined> {
  const prompt = parameter.ask || parameter.help;
  const items = parameter.choices.map((value) => ({ label: plain(value), value }));
  if (parameter.kind === "flag") return pick(title, prompt, NO_OR_YES);
  if (items.length && parameter.kind === "list") return pickMany(title, prompt, items);
  if (items.length)
    return pick(title, prompt, [{ label: "Skip", description: parameter.help, value: undefined }, ...items]);
  const options = {
    title,
    prompt: `${prompt} Leave it empty to skip.`,
    placeHolder: parameter.help,
    ignoreFocusOut: true,
  };
  return answered(await vscode.window.showInputBox(options)).trim() || undefined;
}

export function pickOperation(operations: Operation[]): Promise<Operation> {
  const items = operations.map((value) => ({ label: value.name, description: value.summary, value }));
  return pick("Zeref", "Which operation?", items);
}

export async function pickOptions(title: string, parameters: Parameter[]): Promise<Parameter[]> {
  const items = parameters.map((value) => ({ label: value.name, description: value.help, value }));
  return items.length ? pickMany(title, "Which options?", items) : [];
}
