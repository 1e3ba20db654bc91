// Downloads Python's files for the worker. Pyodide's own downloads report no progress, and some of
// them fail in silence, so the worker has it use these.
const browserFetch = fetch;

// `sizes` maps an address to the file's length, where that is known.
export function makeDownloader(sizes, onProgress) {
  const received = new Map();
  const sum = (numbers) => [...numbers].reduce((a, b) => a + b, 0);

  async function receive(url, cache) {
    const response = await browserFetch(url, { cache });
    if (!response.ok) throw new Error(`${url}: ${response.status}`);
    let length = 0;
    const counter = new TransformStream({
      transform(chunk, output) {
        length += chunk.length;
        if (sizes.has(url)) received.set(url, length);
        onProgress(sizes.size ? sum(received.values()) / sum(sizes.values()) : 0);
        output.enqueue(chunk);
      },
    });
    const bytes = await new Response(response.body.pipeThrough(counter)).arrayBuffer();
    if (length !== (sizes.get(url) ?? length)) throw new Error(`${url} is not whole`);
    return bytes;
  }

  // The second try passes the cache by, in case that holds a broken copy.
  return (url, cache = "default") => receive(url, cache).catch(() => receive(url, "reload"));
}
