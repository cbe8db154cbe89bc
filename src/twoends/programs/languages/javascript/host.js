// Runs a row for each request, in a fresh context. See host.py.
"use strict";
const fs = require("fs");
const readline = require("readline");
const util = require("util");
const vm = require("vm");
const replies = require("./replies.js");

const MOST_WRITES = 1_000_000;

function run({ file, statements, calls, output }) {
  const printed = [];
  const context = freshContext((text) => printed.push(text));
  const evaluate = (code, line = 0) => vm.runInContext(code, context, { filename: file, lineOffset: line });
  let failure;
  for (const [code, line] of statements) {
    try {
      evaluate(code, line);
    } catch (error) {
      failure ??= error;
    }
  }
  try {
    for (const [code, isReported] of calls) {
      const result = evaluate(code);
      if (isReported) replies.returned(result);
    }
  } catch (error) {
    // An earlier failure says why a name is missing.
    replies.failed(error?.name === "ReferenceError" && failure ? failure : error, file);
  }
  fs.appendFileSync(output, printed.slice(-MOST_WRITES).join(""));
}

// The real standard output is the host's own, so the program's goes to `write`.
function freshContext(write) {
  const print = (...values) => void write(`${util.format(...values)}\n`);
  const silent = () => {};
  return vm.createContext({
    console: { log: print, info: print, table: print, error: silent, warn: silent },
    process: { stdout: { write }, stderr: { write: silent } },
    require,
    module: {},
    exports: {},
  });
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  run(JSON.parse(line));
  process.stdout.write("reusable\n");
});
process.stdout.write("ready\n");
