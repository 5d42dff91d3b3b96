// Starts Python from the files that the page hands over, and then marks with the grader.
const HOME = "https://runtime.invalid/";
let marker;

async function start({ files, language }) {
  const text = (name) => new TextDecoder().decode(files[name]);
  const moduleOf = (name) => import(`data:text/javascript,${encodeURIComponent(text(name))}`);
  // Pyodide fetches its own files. They are answered from memory, so nothing reaches the network.
  globalThis.fetch = async (address) => new Response(files[String(address).replace(HOME, "")], { headers: { "Content-Type": "application/wasm" } });
  const [{ loadPyodide }, core] = await Promise.all([moduleOf("pyodide.mjs"), moduleOf("pyodide.asm.mjs")]);
  const python = await loadPyodide({ indexURL: HOME, createPyodideModule: core.default, lockFileContents: text("pyodide-lock.json") });
  for (const name of ["msgspec.whl", "grader.zip"]) python.unpackArchive(files[name], "zip");
  python.runPython("import gc, sys; gc.set_threshold(100_000); sys.dont_write_bytecode = True");
  marker = python.pyimport("chainmark.generator.practice.marker");
  if (files["catalogue.json"]) marker.use_catalogue(language, text("catalogue.json"));
}

onmessage = async ({ data, ports: [reply] }) => {
  try {
    reply.postMessage({ result: data.files ? await start(data) : marker.mark_exercise(data.marking, data.answers) });
  } catch (error) {
    reply.postMessage({ error: String(error) });
  }
};
