/**
 * Compiles the Python in zip files, in place. Bytecode is particular to a version, so Pyodide's own does it.
 * Usage: node compile.mjs PYODIDE_FOLDER ZIP…
 */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { argv } from "node:process";
import { pathToFileURL } from "node:url";

const [folder, ...archives] = argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")).href);
const pyodide = await loadPyodide({ indexURL: folder });
const compileArchive = pyodide.runPython(`
import marshal, zipfile
from importlib.util import MAGIC_NUMBER

def compile_archive():
    with zipfile.ZipFile("/in.zip") as source, zipfile.ZipFile("/out.zip", "w") as target:
        for name in source.namelist():
            data = source.read(name)
            if name.endswith(".py"):
                # Docstrings go, but Pyodide reads its own, and our code keeps its asserts.
                level = 0 if name.startswith(("_pyodide", "pyodide", "foulee")) else 2
                code = compile(data, name, "exec", dont_inherit=True, optimize=level)
                name, data = name + "c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            target.writestr(name, data)

compile_archive
`);
for (const archive of archives) {
  pyodide.FS.writeFile("/in.zip", readFileSync(archive));
  compileArchive();
  writeFileSync(archive, pyodide.FS.readFile("/out.zip"));
}
