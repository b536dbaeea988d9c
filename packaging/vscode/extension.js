"use strict";

const os = require("os");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = async function () {
  const settings = vscode.workspace.getConfiguration("bspc");
  const server = {
    command: settings.get("path"),
    args: ["lsp", ...settings.get("options")],
    // Not the workspace, where Windows would look for the program first.
    options: { cwd: os.homedir() },
  };
  client = new LanguageClient("bspc", "bspc", server, {
    documentSelector: [{ scheme: "file", language: "idtech" }],
  });
  await client.start();
};

exports.deactivate = function () {
  return client?.stop();
};
