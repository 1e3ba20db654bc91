// What counts as a match. Ranking, excerpts and the marks on a page all ask here, so they agree.

const WORD = /\d+(?:\.\d+)+|[\p{L}\p{N}\p{M}]+/gu;
const ENDING = /(?<=.{3})(?:ations?|ions?|ing|ence|age|ed|es|ly|[ey]|(?<!s)s|ies|ied)$/;
const DOUBLED = /(?<=..)([bgmnpt])\1(?:ed|ing)$/;
const SMALL_WORDS = new Set(
  `a about am an and are as at be between by can could did do does for from get how i if in into is
  it its keep keeps me my of on or s should so t than that the there this to too use vs was we what when
  where which who why will with would you your`.split(/\s+/),
);

export const wordsOf = (text) => text.toLowerCase().normalize().match(WORD) ?? [];

// The words of a query that are worth looking for.
export function termsOf(text) {
  const words = wordsOf(text);
  const telling = words.filter((word) => !SMALL_WORDS.has(word));
  return telling.length ? telling : words;
}

export const stem = (word) => word.replace(DOUBLED, "$1").replace(ENDING, "");

// Each place in `text` that matches a term. The last term may be a word that is still being typed.
export function matches(text, terms) {
  const stems = terms.map(stem);
  const last = terms.at(-1);
  const found = [];
  let position = 0;
  for (const { 0: written, index: start } of text.matchAll(WORD)) {
    const word = written.toLowerCase();
    let end = start + written.length;
    let term = stems.indexOf(stem(word));
    if (term < 0 && text[end] === "-") {
      // "crossentropy" matches "cross-entropy".
      const [rest] = text.slice(end + 1).match(/^\p{L}*/u);
      term = stems.indexOf(stem(word + rest.toLowerCase()));
      if (term >= 0) end += 1 + rest.length;
    }
    const isWhole = term >= 0;
    if (!isWhole && /^\D{2}/.test(last) && word.startsWith(last)) term = terms.length - 1;
    const overlaps = start < found.at(-1)?.end;
    if (term >= 0 && !overlaps) found.push({ term, isWhole, position, start, end });
    if (!SMALL_WORDS.has(word)) position += 1;
  }
  return found;
}

export const termsMatched = (found) => new Set(found.map(({ term }) => term)).size;

// The longest run of different terms that stand side by side, apart from small words.
export function longestRun(found) {
  let [longest, run] = [[], []];
  for (const match of found) {
    if (match.position - run.at(-1)?.position > 1) run = [];
    run = [...run.slice(run.findIndex(({ term }) => term === match.term) + 1), match];
    if (run.length > longest.length) longest = run;
  }
  return longest;
}

// The passage that matches best, with its matches. Prose is preferred to code.
export function bestPassage(passages, terms) {
  let best = { score: -Infinity };
  for (const passage of passages) {
    const found = matches(passage.text, terms);
    if (!found.length) continue;
    const whole = termsMatched(found.filter(({ isWhole }) => isWhole));
    const penalty = passage.isCode ? 1.5 : 0;
    const score = termsMatched(found) + whole + longestRun(found).length - penalty;
    if (score > best.score) best = { ...passage, found, score };
  }
  return best.found && best;
}

// `text` as nodes, with a <mark> round each match. Nothing in it is read as mark-up.
export function marked(text, terms) {
  const nodes = [];
  let done = 0;
  for (const { start, end } of matches(text, terms)) {
    const mark = document.createElement("mark");
    mark.textContent = text.slice(start, end);
    nodes.push(text.slice(done, start), mark);
    done = end;
  }
  return [...nodes, text.slice(done)];
}
