// "Needs you": what waits for a person, with each item's actions beneath it.
import * as path from "node:path";
import * as vscode from "vscode";
import type { Action, Waiting } from "./protocol";
import type { Server } from "./server";

export const VIEW = "zeref.waiting";
export const OPEN = "zeref.editor.open";
const EXPANDED_UP_TO = 3;
const KINDS = {
  conflict: { icon: "git-compare", name: "Conflict" },
  "second-strike": { icon: "history", name: "Second strike" },
  draft: { icon: "beaker", name: "Draft" },
};

class Row extends vscode.TreeItem {
  children: Row[] = [];
}

export function createWaitingView(server: Server): vscode.Disposable {
  const changed = new vscode.EventEmitter<undefined>();
  const view = vscode.window.createTreeView<Row>(VIEW, {
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getTreeItem: (row) => row,
      getChildren: (row) => (row ? row.children : rows(server)),
    },
  });
  const update = () => {
    const value = count(server);
    view.badge = { value, tooltip: `Zeref: ${value} waiting for you` };
    changed.fire(undefined);
  };
  return vscode.Disposable.from(view, changed, server.onDidChange(update));
}

function count(server: Server): number {
  return server.workspaces.reduce((sum, status) => sum + status.waiting.length, 0);
}

function rows(server: Server): Row[] {
  const { Expanded, Collapsed } = vscode.TreeItemCollapsibleState;
  const collapsibleState = count(server) <= EXPANDED_UP_TO ? Expanded : Collapsed;
  return server.workspaces.flatMap(({ root, waiting }) =>
    waiting.map((item) => {
      const { icon, name } = KINDS[item.kind];
      const row = new Row(`${name}: ${item.title}`, collapsibleState);
      row.description = server.workspaces.length > 1 && path.basename(root);
      row.iconPath = new vscode.ThemeIcon(icon);
      row.command = { title: "Open", command: OPEN, arguments: [item] };
      row.children = item.actions.map(actionRow);
      return row;
    }),
  );
}

function actionRow(action: Action): Row {
  const row = new Row(action.title);
  row.iconPath = new vscode.ThemeIcon("arrow-small-right");
  row.command = action;
  return row;
}

export async function showInFile({ uri, range: { start } }: Waiting): Promise<void> {
  const position = new vscode.Position(start.line, start.character);
  await vscode.window.showTextDocument(vscode.Uri.parse(uri), { selection: new vscode.Range(position, position) });
}
