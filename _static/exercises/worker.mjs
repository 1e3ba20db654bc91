// Runs Python away from the page, so that an endless loop can be stopped by ending this worker.
import { makeDownloader } from "./downloads.mjs";

const inFolder = (path) => new URL(path, import.meta.url).href;
const addressOf = (bytes, type) => URL.createObjectURL(new Blob([bytes], { type }));

// Each message also tells the page that the download has not stalled.
function showProgress(share) {
  const percent = 10 * Math.floor(10 * share);
  postMessage({ progress: `Loading Python and NumPy${percent ? ` (${percent}%)` : ""}…` });
}

async function start() {
  showProgress(0);
  const sources = await (await fetch(inFolder("runtime.json"), { cache: "reload" })).json();
  const sizes = Object.entries(sources.sizes ?? {}).map(([path, size]) => [inFolder(path), size]);
  const download = makeDownloader(new Map(sizes), showProgress);
  const indexURL = inFolder(sources.pyodide);
  const importModule = async (name) => import(addressOf(await download(indexURL + name), "text/javascript"));
  const [{ loadPyodide }, { default: createPyodideModule }, library] = await Promise.all([
    importModule("pyodide.mjs"),
    importModule("pyodide.asm.mjs"),
    download(inFolder("logitlab.zip"), "reload"),
  ]);
  const numpy = sources.numpy.endsWith(".whl") ? inFolder(sources.numpy) : sources.numpy;
  const pyodide = await fetchingWith(download, () =>
    loadPyodide({ indexURL, createPyodideModule, packages: [numpy] }),
  );
  postMessage({ progress: "Starting the checker…" });
  pyodide.setStdin({ error: true });
  pyodide.unpackArchive(library, "zip");
  return pyodide.pyimport("logitlab.exercises.typed").mark_text;
}

// Runs `load` with `download` standing in for fetch, and rejects as soon as any download fails.
function fetchingWith(download, load) {
  const browserFetch = fetch;
  return new Promise((resolve, reject) => {
    async function fetchWhole(url, options) {
      const address = addressOf(await download(url), url.endsWith(".wasm") ? "application/wasm" : "");
      // Fetching our copy lets the browser verify any checksum in `options`.
      return browserFetch(address, options).finally(() => URL.revokeObjectURL(address));
    }
    self.fetch = (url, options) => new Promise((done) => fetchWhole(String(url), options).then(done, reject));
    load().then(resolve, reject);
  }).finally(() => (self.fetch = browserFetch));
}

let started;

onmessage = async ({ data: { name, answer, imports, code } }) => {
  const markText = await (started ??= start()).catch(console.warn);
  if (!markText) return postMessage({ unloaded: true });
  try {
    postMessage({ running: true });
    const result = markText(name, answer, imports, code);
    postMessage({ result: result.toJs({ dict_converter: Object.fromEntries }) });
    result.destroy();
  } catch (error) {
    postMessage({ failure: error.message?.trim().split("\n").pop() || "it stopped unexpectedly" });
  }
};
