// Runs any operation: asks its questions, offers to save, and shows how it ended.
import * as fs from "node:fs";
import * as path from "node:path";
import * as vscode from "vscode";
import { ExecuteCommandRequest, type LanguageClient } from "vscode-languageclient/node";
import { notify, type Reports } from "./messages";
import * as prompts from "./prompts";
import { type Answers, CatalogRequest, type Operation, type Outcome, type Parameter, PREFIX } from "./protocol";
import { type Server, SHOW_LOG } from "./server";
import { plain, reason } from "./text";

export class Runner {
  constructor(
    private readonly server: Server,
    private readonly reports: Reports,
  ) {}

  /** A code action, lens or key binding gives answers. The palette gives none, and gets the optional questions too. */
  run(name: string, given?: Answers): Promise<void> {
    return this.attempt(async (client) => {
      const root = typeof given?.root === "string" ? given.root : await this.root();
      const { operations } = await client.sendRequest(CatalogRequest, { root });
      const operation = operations.find((known) => known.name === name);
      if (!operation) throw new Error(`This zeref-lsp has no operation "${name}". Update it`);
      await this.converse(client, operation, { ...given, root }, given ? [] : optionalQuestions(operation));
    });
  }

  pickAndRun(withOptions: boolean): Promise<void> {
    return this.attempt(async (client) => {
      const root = await this.root();
      const operation = await prompts.pickOperation((await client.sendRequest(CatalogRequest, { root })).operations);
      const optional = operation.parameters.filter((parameter) => !parameter.required);
      const chosen = withOptions ? await prompts.pickOptions(title(operation), optional) : undefined;
      const flags = (chosen ?? []).filter(({ kind }) => kind === "flag").map(({ name }) => [name, true] as const);
      await this.converse(
        client,
        operation,
        { ...Object.fromEntries(flags), root },
        chosen ?? optionalQuestions(operation),
      );
    });
  }

  private async attempt(work: (client: LanguageClient) => Promise<void>): Promise<void> {
    const client = await this.server.connect();
    try {
      if (client) await work(client);
    } catch (error) {
      if (error instanceof prompts.Cancelled) notify("info", "Cancelled. Nothing was written.");
      else if (!client?.isRunning()) notify("error", "The server stopped before it answered. Run the operation again.");
      else notify("error", `${reason(error)}.`, { "Show Log": [SHOW_LOG] });
    }
  }

  private async converse(
    client: LanguageClient,
    operation: Operation,
    answers: Answers & { root: string },
    optional: Parameter[],
  ): Promise<void> {
    for (const { name, selection } of operation.parameters) if (selection) answers[name] ??= selectedText();
    let context = "";
    for (;;) {
      // The next call may be the one that writes, so this is the last moment for optional questions.
      if (operation.parameters.every(({ name, required }) => !required || answers[name] !== undefined)) {
        for (const parameter of optional.splice(0)) {
          answers[parameter.name] ??= await prompts.askOptional(title(operation), parameter);
        }
      }
      const outcome = await execute(client, operation, answers);
      const [question] = outcome.questions;
      if (outcome.status === "questions" && question) {
        if (outcome.message && outcome.message !== context) await this.reports.open(operation.name, outcome.message);
        context = outcome.message;
        answers[question.name] = await prompts.ask(title(operation), question);
      } else if (outcome.status === "unsaved") {
        await prompts.confirm(
          `Save your edits before ${operation.name} runs?`,
          "Save and Retry",
          outcome.files.join("\n"),
        );
        await save(answers.root, outcome.files);
      } else {
        await closeMoved(answers.root, outcome.files);
        await this.reports.show(operation.name, outcome.status === "done" ? "info" : "warning", outcome.message);
        return;
      }
    }
  }

  private async root(): Promise<string> {
    const current = this.server.current();
    const folders = (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath);
    const roots = this.server.workspaces.length ? this.server.workspaces.map((status) => status.root) : folders;
    const only = current?.root ?? (roots.length === 1 ? roots[0] : undefined);
    if (only) return only;
    if (!roots.length) throw new Error("Open a folder first");
    const items = roots.map((value) => ({ label: plain(path.basename(value)), description: plain(value), value }));
    return prompts.pick("Zeref", "In which workspace?", items);
  }
}

function title(operation: Operation): string {
  return `Zeref: ${operation.name}`;
}

function optionalQuestions(operation: Operation): Parameter[] {
  return operation.parameters.filter((parameter) => !parameter.required && parameter.ask);
}

function selectedText(): string | undefined {
  const editor = vscode.window.activeTextEditor;
  const text = editor?.document.getText(editor.selection);
  return text?.trim() ? text : undefined;
}

async function execute(client: LanguageClient, operation: Operation, answers: Answers): Promise<Outcome> {
  const request = { command: PREFIX + operation.name, arguments: [answers] };
  const progress = { location: vscode.ProgressLocation.Window, title: title(operation) };
  return (await vscode.window.withProgress(progress, () =>
    client.sendRequest(ExecuteCommandRequest.type, request),
  )) as Outcome;
}

function fileUri(root: string, file: string): vscode.Uri {
  return vscode.Uri.joinPath(root.startsWith("file:") ? vscode.Uri.parse(root) : vscode.Uri.file(root), file);
}

async function save(root: string, files: string[]): Promise<void> {
  for (const file of files) {
    const document = await vscode.workspace.openTextDocument(fileUri(root, file));
    if (document.isDirty && !(await document.save()))
      throw new Error(`${file} could not be saved, so nothing was written`);
  }
}

/** The tab of a file that has moved would stay open, and saving it would bring the old file back. */
async function closeMoved(root: string, files: string[]): Promise<void> {
  const gone = new Set(files.map((file) => fileUri(root, file).fsPath).filter((file) => !fs.existsSync(file)));
  const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
  await vscode.window.tabGroups.close(
    tabs.filter(({ input, isDirty }) => !isDirty && input instanceof vscode.TabInputText && gone.has(input.uri.fsPath)),
  );
}
