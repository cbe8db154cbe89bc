// node pyodide.mjs PYODIDE_FOLDER FOLDER... < code.py
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [home, ...folders] = process.argv.slice(2);
const code = readFileSync(0, "utf8");
const mounts = folders.map((_, rank) => `/mnt/${rank}`);

const { loadPyodide } = await import(pathToFileURL(join(home, "pyodide.mjs")));
const pyodide = await loadPyodide({ env: { LANGUAGE: process.env.LANGUAGE ?? "en" } });
folders.forEach((folder, rank) => pyodide.mountNodeFS(mounts[rank], folder));
pyodide.pyimport("sys").path.extend(pyodide.toPy(mounts));
pyodide.FS.chdir(mounts[0]);
try {
  pyodide.runPython(code);
} catch (error) {
  // Left uncaught, it would be shown under a megabyte of Pyodide's source.
  console.error(error.message);
  process.exitCode = 1;
}
