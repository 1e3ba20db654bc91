// The page's side of the Python worker. It starts on first use and marks one answer at a time.
import { updateNotice } from "./site-data.mjs";

const TIME_LIMIT_SECONDS = 30;
const SILENCE_LIMIT_SECONDS = 45; // while loading, which may take any time so long as it moves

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
    function dismiss() {
      worker?.terminate();
      worker = null;
    }
    function end(message) {
      dismiss();
      reject(new Error(message));
    }
    async function endUnloaded() {
      clearTimeout(timer);
      dismiss();
      const dropped = failure("it did not load, perhaps because the connection dropped");
      reject(new Error((await updateNotice()) ?? dropped));
    }
    function endAfter(seconds, message) {
      clearTimeout(timer);
      timer = setTimeout(end, seconds * 1000, message);
    }
    const failure = (cause) => `Python could not run: ${cause}. Press Check to try again.`;
    const watchForStall = () => endAfter(SILENCE_LIMIT_SECONDS, failure("its loading has stalled"));
    let lastProgress;

    worker ??= new Worker(new URL("worker.mjs", import.meta.url), { type: "module" });
    signal.onabort = () => end("Stopped.");
    worker.onerror = (event) => {
      event.preventDefault();
      endUnloaded();
    };
    worker.onmessage = ({ data }) => {
      if (data.progress) {
        watchForStall();
        // A screen reader would read out every repeat.
        if (data.progress !== lastProgress) onProgress(data.progress);
        lastProgress = data.progress;
      }
      if (data.unloaded) endUnloaded();
      if (data.failure) end(failure(data.failure));
      if (data.result) resolve(data.result);
      if (data.running) {
        onProgress("Running your code…");
        const message = `Stopped after ${TIME_LIMIT_SECONDS} seconds. Is there a loop that never ends?`;
        endAfter(TIME_LIMIT_SECONDS, message);
      }
    };
    watchForStall();
    worker.postMessage(request);
  }).finally(() => {
    clearTimeout(timer);
    signal.onabort = null;
  });
}
