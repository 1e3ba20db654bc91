// Runs Python away from the page, so that an endless loop can be stopped by ending this worker.
const folder = new URL("../python/", import.meta.url);

async function download(name) {
  const response = await fetch(new URL(name, folder), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

async function start() {
  postMessage({ progress: "Loading Python and NumPy (step 1 of 2)…" });
  const sources = await (await download("runtime.json")).json();
  const indexURL = new URL(sources.pyodide, folder).href;
  const numpy = sources.numpy.endsWith(".whl") ? new URL(sources.numpy, folder).href : sources.numpy;
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  const [pyodide, library] = await Promise.all([
    loadPyodide({ indexURL, packages: [numpy] }),
    download("logitlab.zip").then((response) => response.arrayBuffer()),
  ]);
  postMessage({ progress: "Starting the checker (step 2 of 2)…" });
  pyodide.setStdin({ error: true });
  pyodide.unpackArchive(library, "zip");
  return pyodide.pyimport("logitlab.exercises.typed").mark_text;
}

let started;

onmessage = async ({ data: { name, answer, imports, code } }) => {
  try {
    const markText = await (started ??= start());
    postMessage({ running: true });
    const result = markText(name, answer, imports, code);
    postMessage({ result: result.toJs({ dict_converter: Object.fromEntries }) });
    result.destroy();
  } catch (error) {
    postMessage({ failure: String(error).trim().split("\n").pop() });
  }
};
