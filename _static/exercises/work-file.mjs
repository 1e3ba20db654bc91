// The whole book's work as one JSON file, in format 2. docs/architecture.md describes it.
import { SECTIONS, isWork, loadSection, loadStudent } from "./storage.mjs";

const FORMAT = "logitlab-work";
const VERSION = 2;

export function writeWorkFile() {
  const file = { format: FORMAT, version: VERSION, student: loadStudent().trim() };
  for (const section of SECTIONS) file[section] = Object.fromEntries(loadSection(section));
  return `${JSON.stringify(file, null, 2)}\n`;
}

export function workFileName() {
  const words = loadStudent().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return `${[...["logit-lab-work", ...words].join("-")].slice(0, 60).join("")}.json`;
}

// Returns { student, pieces: [{ section, name, work }] }, or null if the text is some other file.
// Throws the end of a sentence that says what is wrong with one of ours.
export function readWorkFile(text) {
  if (!text.trimStart().startsWith("{")) return null;
  const damaged = new Error("is cut short or damaged. Download it again if you can.");
  let file;
  try {
    file = JSON.parse(text);
  } catch {
    throw damaged;
  }
  if (file.format !== FORMAT) return null;
  if (file.version > VERSION) {
    throw new Error("comes from a later version of this site. Reload the page and try again.");
  }
  const { version, student = "" } = file;
  if (version !== VERSION || typeof student !== "string") throw damaged;
  const pieces = SECTIONS.flatMap((section) => {
    const named = file[section] ?? {};
    if (typeof named !== "object" || Array.isArray(named)) throw damaged;
    return Object.entries(named).map(([name, work]) => ({ section, name, work }));
  });
  if (!pieces.every(({ work }) => isWork(work))) throw damaged;
  return { student, pieces };
}
