// Puts Pagefind's records in order. Its score knows nothing of which words stand together.
import { candidates } from "./records.mjs";
import { wordings } from "./wordings.mjs";
import { longestRun, matches, termsMatched, termsOf } from "./words.mjs";

const CANDIDATES = 40;
const MOST_TERMS = 8;
// What a score is multiplied by.
const IN_TITLE = 1.5;
const IN_DEFINED_TERM = 1.5;
const SIDE_BY_SIDE = 1.5;
const IN_ORDER = 1.5;
const PART_OF_A_WORD = 0.4;
const ONLY_IN_A_FOLD = 0.3;
const LACKS_A_WORD = 0.3;
const NOT_A_LESSON = 0.6;
const FOR_INSTRUCTORS = 0.3;

const QUESTION = /^(how|why|what|when|which|can|should|do|does|is)\b|\?$/i;
const NOT_LESSONS = /#exercise-|#summary$|\/(reference|index)\.html/;

function factor(record, terms) {
  const find = (text) => matches(text, terms);
  const hasAll = (found) => termsMatched(found) === terms.length;
  const hasPhrase = (found) => longestRun(found).length === terms.length;
  const isInOrder = (found) =>
    hasPhrase(found) && longestRun(found).every(({ term }, index) => term === index);
  // How much of a name the terms make up, if they are all in it.
  const shareOf = (name) => {
    const found = find(name).filter(({ isWhole }) => isWhole);
    return hasAll(found) ? terms.length / termsOf(name).length : 0;
  };
  const passages = [{ text: record.title }, ...record.passages];
  const all = passages.map(({ text }) => find(text));
  const shown = all.filter((_, index) => !passages[index].fold);
  const own = all.flat();
  const inChapter = find(record.chapter);
  // For a word that it lacks, Pagefind offers any that begins it: "x" for "xylophone".
  if (!own.length || !hasAll([...own, ...inChapter])) return 0;

  const boost = (least, share) => (share ? least + share : 1);
  return (
    boost(IN_TITLE, Math.max(...[record.title, record.title.split(":")[0]].map(shareOf))) *
    boost(IN_DEFINED_TERM, Math.max(...record.terms.split(" | ").map(shareOf))) *
    (all.some(hasPhrase) ? SIDE_BY_SIDE : 1) *
    (shown.some(isInOrder) ? IN_ORDER : 1) *
    (hasAll([...own, ...inChapter].filter(({ isWhole }) => isWhole)) ? 1 : PART_OF_A_WORD) *
    (hasAll([...shown.flat(), ...inChapter]) ? 1 : ONLY_IN_A_FOLD) *
    (NOT_LESSONS.test(record.address) ? NOT_A_LESSON : 1) *
    (record.address.includes("/instructors.html") ? FOR_INSTRUCTORS : 1)
  );
}

// The records that have all the terms of some wording.
async function scored(allWordings, weight) {
  const results = [];
  for (const terms of allWordings) {
    for (const { record, score } of await candidates(terms, CANDIDATES)) {
      results.push({ record, terms, score: weight * score * factor(record, terms) });
    }
  }
  return results.filter(({ score }) => score > 0);
}

// Results come best first. `isPartial` says that none of them has every word.
export async function search(query) {
  const whole = wordings(query).map((terms) => terms.slice(0, MOST_TERMS));
  const results = await scored(whole, 1);
  const isPartial = !results.length;
  // The answer to a question or a long query seldom uses all of its words.
  if (isPartial || QUESTION.test(query) || whole[0].length > 2) {
    const shorter = whole.flatMap((terms) => terms.map((_, index) => terms.toSpliced(index, 1)));
    results.push(...(await scored(shorter, LACKS_A_WORD)));
  }
  results.sort((one, other) => other.score - one.score);
  const seen = new Set();
  const isNew = ({ record }) => !seen.has(record) && seen.add(record);
  return { results: results.filter(isNew), isPartial };
}
