// Starts `grid lsp`, and runs the other commands in a terminal.

import * as path from "node:path";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

type Action = "run" | "test" | "play";

let client: LanguageClient | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const actions: Action[] = ["run", "test", "play"];
  context.subscriptions.push(
    ...actions.map((action) => vscode.commands.registerCommand(`grid.${action}`, () => perform(action))),
    vscode.commands.registerCommand("grid.restart", startServer),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("grid.path")) {
        await startServer();
      }
    }),
  );
  await startServer();
}

export async function deactivate(): Promise<void> {
  const last = client;
  client = undefined;
  if (last?.isRunning()) {
    await last.dispose();
  }
}

function gridCommand(): string {
  return vscode.workspace.getConfiguration("grid").get<string>("path") || "grid";
}

async function startServer(): Promise<void> {
  await deactivate();
  const command = gridCommand();
  client = new LanguageClient("grid", "grid", { command, args: ["lsp"] }, { documentSelector: [{ language: "grid" }] });
  try {
    await client.start();
  } catch {
    void vscode.window.showErrorMessage(
      `Cannot start "${command} lsp". Install grid, or give its path in the setting grid.path.`,
    );
  }
}

/** The options after the file's name. */
function optionsFor(action: Action, program: string): string[] {
  switch (action) {
    case "run":
      return /^input\s/m.test(program) && /^test\b/m.test(program) ? ["--example"] : [];
    case "test":
      return [];
    case "play":
      return ["--watch"];
  }
}

/** As a task, so that no shell reads the file's name, and the output stays when the command ends. */
async function perform(action: Action): Promise<void> {
  const document = vscode.window.activeTextEditor?.document;
  if (document?.languageId !== "grid" || document.isUntitled) {
    void vscode.window.showErrorMessage(`Open a saved .grid file to ${action} it.`);
    return;
  }
  if (document.isDirty && !(await document.save())) {
    return;
  }
  const file = document.uri.fsPath;
  const args = [action, `./${path.basename(file)}`, ...optionsFor(action, document.getText())];
  const task = new vscode.Task(
    { type: "grid" },
    vscode.workspace.getWorkspaceFolder(document.uri) ?? vscode.TaskScope.Workspace,
    `${action} ${path.basename(file)}`,
    "grid",
    new vscode.ProcessExecution(gridCommand(), args, { cwd: path.dirname(file) }),
  );
  task.presentationOptions = { clear: true, focus: action !== "test" };
  await vscode.tasks.executeTask(task);
}
