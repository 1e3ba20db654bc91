// Asks Pagefind for the records that _ext/search_records.py wrote.

const SITE = new URL("../../", import.meta.url);
const BUNDLE = new URL("pagefind/", SITE);
const RANKING = {
  termSimilarity: 4,
  pageLength: 0.4,
  metaWeights: { title: 1.5, terms: 1, chapter: 0.3 },
};

async function download(name, options) {
  const reply = await fetch(new URL(name, BUNDLE), options);
  if (!reply.ok) throw new Error(`${reply.status} for ${reply.url}`);
  return reply.text();
}

async function load() {
  // Pagefind takes a piece of its index that fails to arrive for one with no matches. So every
  // piece is fetched here first, which also spares later keystrokes a download.
  const files = JSON.parse(await download("files.json", { cache: "no-cache" }));
  const [pagefind] = await Promise.all([
    import(new URL("pagefind.js", BUNDLE)),
    ...files.map((name) => download(name)),
  ]);
  return pagefind.createInstance({ noWorker: true, ranking: RANKING });
}

let loading;
// After a failure, the next call tries again.
export const index = () =>
  (loading ??= load().catch((error) => {
    loading = undefined;
    throw error;
  }));

function unpack({ meta, content, anchors: [heading, ...anchors] }) {
  const words = content.split(" ");
  const passages = anchors.map(({ id, location }, number) => {
    const kind = id.replace(/^\d+:/, "");
    return {
      text: words.slice(location, anchors[number + 1]?.location).join(" "),
      isCode: kind === "code",
      fold: ["prose", "code"].includes(kind) ? null : kind,
    };
  });
  return { terms: "", ...meta, passages, address: new URL(heading.id, SITE).href };
}

const unpacked = new Map();

// Pagefind's `count` best records for the terms, each with its score.
export async function candidates(terms, count) {
  const { results } = await (await index()).search(terms.join(" "));
  return Promise.all(
    results.slice(0, count).map(async ({ id, score, data }) => {
      if (!unpacked.has(id)) unpacked.set(id, unpack(await data()));
      return { record: unpacked.get(id), score };
    }),
  );
}
