// The search box: results as the reader types, as links that the arrow keys move between.
import { addressOf, arrive } from "./marks.mjs";
import { search } from "./ranking.mjs";
import { index } from "./records.mjs";
import { bestPassage, longestRun, marked, wordsOf } from "./words.mjs";

const MOST_RESULTS = 20;
const EXCERPT_CHARACTERS = 190;
const LEAD_CHARACTERS = 130;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

// Some whole words round the best match, from the start of a sentence if one is near.
function excerpt({ text, found = [] }) {
  const at = longestRun(found)[0]?.start ?? 0;
  const sentences = [0, ...[...text.matchAll(/[.?] /g)].map(({ index }) => index + 2)];
  const opening = sentences.find((start) => start <= at && at - start <= LEAD_CHARACTERS);
  const start = opening ?? text.lastIndexOf(" ", at - LEAD_CHARACTERS / 2) + 1;
  const end = `${text} `.indexOf(" ", Math.min(start + EXCERPT_CHARACTERS, text.length));
  return `${start === opening ? "" : "… "}${text.slice(start, end)}${end < text.length ? " …" : ""}`;
}

function item({ record: { title, chapter, passages, address }, terms }) {
  const shown = passages.filter(({ fold }) => !fold);
  const best = bestPassage([{ text: title, isTitle: true }, ...shown], terms);
  const folded = bestPassage(passages.filter(({ fold }) => fold), terms);
  // A fold holds an answer, so its words are never shown here.
  const fold = !best || folded?.score > best.score + 1 ? folded?.fold : null;
  const opening = shown.find(({ text, isCode }) => !isCode && text.length > 40) ?? shown[0];
  const passage = !best || best.isTitle ? opening : best;

  const link = element("a", "", element("span", "title", ...marked(title, terms)));
  link.href = addressOf(address, terms, fold);
  if (chapter !== title) link.append(" ", element("span", "chapter", chapter));
  if (passage) {
    const className = passage.isCode ? "excerpt code" : "excerpt";
    link.append(" ", element("span", className, ...marked(excerpt(passage), terms)));
  }
  if (fold) {
    const notice = `Found in the ${fold.toLowerCase()}. This link opens it.`;
    link.append(" ", element("span", "fold", notice));
  }
  return element("li", "", link);
}

function summary(query, { results: { length }, isPartial }) {
  if (!length) return `Nothing found for “${query}”. Check the spelling, or try another word.`;
  if (isPartial) return `Nothing has every word of “${query}”. These come closest.`;
  if (length > MOST_RESULTS) return `The ${MOST_RESULTS} best results for “${query}”`;
  return `${length} ${length === 1 ? "result" : "results"} for “${query}”`;
}

export function start(dialog, fail) {
  const input = dialog.querySelector("input");
  const status = dialog.querySelector("[role=status]");
  const list = dialog.querySelector("ol");
  const show = (message, results = []) => {
    status.textContent = message;
    list.replaceChildren(...results.slice(0, MOST_RESULTS).map(item));
    list.scrollTop = 0;
  };

  async function update() {
    const query = input.value.trim();
    try {
      await index();
      if (!wordsOf(query).length) return show(query && "Type a word or a number to look for.");
      const found = await search(query);
      if (query === input.value.trim()) show(summary(query, found), found.results);
    } catch (error) {
      list.replaceChildren();
      fail(error);
    }
  }

  let updated = update();
  input.addEventListener("input", () => (updated = update()));

  // Typing then replaces the last query.
  dialog.addEventListener("close", () => input.setSelectionRange(0, input.value.length));

  // Enter leads to the results, and so also puts a phone's keyboard away.
  dialog.addEventListener("submit", async () => {
    await updated;
    list.querySelector("a")?.focus();
  });

  dialog.addEventListener("keydown", (event) => {
    const stops = [input, ...list.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      stops[stops.indexOf(document.activeElement) + step]?.focus();
    } else if (/^(\S|Backspace)$/.test(event.key) && !event.ctrlKey && !event.metaKey) {
      input.focus();
    }
  });

  list.addEventListener("click", (event) => {
    const link = event.target.closest("a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    dialog.close();
    // Loading this page again would stop its Python and reset its sliders.
    if (link.pathname === location.pathname) {
      event.preventDefault();
      history.pushState(null, "", link.href);
      arrive();
    }
  });
}
