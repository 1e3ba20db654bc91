// The page's side of the Python worker. It starts on first use and marks one answer at a time.
const TIME_LIMIT_SECONDS = 30;

let worker = null;
let queue = Promise.resolve();

// Resolves to { passed, message, printed }. Rejects with an Error whose message is for the reader.
export function mark(request, signal, onProgress) {
  onProgress(worker ? "Waiting for Python…" : "Loading Python…");
  const turn = queue.then(() => signal.aborted || run(request, signal, onProgress));
  queue = turn.catch(() => {});
  const stopped = new Promise((_, reject) => {
    signal.addEventListener("abort", () => reject(new Error("Stopped. Your code is unchanged.")));
  });
  return Promise.race([stopped, turn]);
}

function run(request, signal, onProgress) {
  let timer;
  return new Promise((resolve, reject) => {
    function end(message) {
      worker?.terminate();
      worker = null;
      reject(new Error(message));
    }
    const failed = (cause) => end(`Python could not run (${cause}). Press Check to try again.`);

    worker ??= new Worker(new URL("worker.mjs", import.meta.url), { type: "module" });
    signal.onabort = () => end("Stopped.");
    worker.onerror = (event) => failed(event.message ?? "it did not load");
    worker.onmessage = ({ data }) => {
      if (data.progress) onProgress(data.progress);
      if (data.failure) failed(data.failure);
      if (data.result) resolve(data.result);
      if (data.running) {
        onProgress("Running your code…");
        const message = `Stopped after ${TIME_LIMIT_SECONDS} seconds. Is there a loop that never ends?`;
        timer = setTimeout(end, TIME_LIMIT_SECONDS * 1000, message);
      }
    };
    worker.postMessage(request);
  }).finally(() => {
    clearTimeout(timer);
    signal.onabort = null;
  });
}
