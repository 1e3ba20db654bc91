// One exercise's buttons and feedback. Whatever comes back from Python is shown as text.
import { makeEditor } from "./editor.mjs";
import { mergeDraft } from "./merge.mjs";
import { mark } from "./python.mjs";
import { isUnsaved, keeping, load, update, whenChanged } from "./storage.mjs";
import { makeVersions } from "./versions.mjs";

const NOT_SAVED =
  "This browser is not saving your answer. Press “Download all my work” before you leave.";

// Returns { name, answer, heading, code }, where code is always the text on show.
export function bringToLife(element, imports, drafts) {
  const { name, answer } = element.dataset;
  const [check, stop, reset, feedback, printed, notSaved] = [
    ".check", ".stop", ".reset", ".feedback", ".printed", ".not-saved",
  ].map((selector) => element.querySelector(selector));
  const editor = makeEditor(element.querySelector(".editor"), { onEdit: saveEdit, onSubmit: run });
  const showVersions = makeVersions(element.querySelector(".versions"), bringBack);
  const { starter } = editor;
  const change = (how) => update("exercises", name, how);
  let shown = null;
  let shownPass = null;
  let running = null;

  function say(message, result, output = "") {
    feedback.textContent = message;
    printed.textContent = output;
    if (result) element.dataset.result = result;
    else delete element.dataset.result;
  }

  // Makes the page agree with storage.
  function show() {
    const work = load("exercises", name);
    const code = work.code ?? starter;
    // Storage was cleared, or an older page's Reset removed the answer.
    const hasVanished = work.code === null && shown !== starter && !work.earlier.includes(shown);
    if (hasVanished && shown?.trim()) change((now) => keeping(now, [shown, shownPass]));

    if (!running && (code !== shown || work.passed !== shownPass)) {
      if (work.passed === code) say("Passed.", "pass");
      else say(work.passed ? "An earlier version of this answer passed." : "");
    }
    if (code !== shown) editor.setText(code);
    shown = code;
    shownPass = work.passed;
    showVersions(work, [code, starter]);
    const warning = isUnsaved("exercises", name) ? NOT_SAVED : "";
    if (notSaved.textContent !== warning) notSaved.textContent = warning;
    element.classList.toggle("unsaved", Boolean(warning));
  }

  // Typing replaces only the text that the reader could see. Any other came from another tab.
  function saveEdit(code) {
    change((work) => keeping({ ...work, code }, work.code === shown ? [] : [work.code]));
    shown = code;
    if (element.dataset.result === "pass") say("");
  }

  // The starter is stored only to carry a pass, so that a corrected starter can reach the reader.
  function replaceWith(text) {
    change((work) => {
      const code = text === starter && work.passed === null ? null : text;
      return keeping({ ...work, code }, [shown, work.code].filter((old) => old !== starter));
    });
    show();
  }

  function bringBack(text) {
    replaceWith(text);
    editor.focus();
  }

  function resetToStarter() {
    const hadAnswer = shown.trim() && shown !== starter;
    replaceWith(starter);
    if (hadAnswer) say("Back to the start. What you had is under “Earlier versions”.");
  }

  function setRunning(controller) {
    running = controller;
    if (!running && document.activeElement === stop) check.focus();
    stop.hidden = !running;
    reset.disabled = Boolean(running);
    check.ariaDisabled = String(Boolean(running));
    element.classList.toggle("busy", Boolean(running));
  }

  async function run() {
    if (running) return;
    const code = shown;
    setRunning(new AbortController());
    try {
      const result = await mark({ name, answer, imports, code }, running.signal, say);
      if (result.passed) change((work) => ({ ...work, code: work.code ?? starter, passed: code }));
      show();
      if (code !== shown) say("The code changed during the check. Press Check again.");
      else say(result.message, result.passed ? "pass" : "fail", result.printed);
    } catch (error) {
      say(error.message, "fail");
    } finally {
      setRunning(null);
    }
  }

  check.addEventListener("click", run);
  stop.addEventListener("click", () => running.abort());
  reset.addEventListener("click", resetToStarter);
  whenChanged(show);

  // Newest first. The editor may also hold a text that the browser put back by itself.
  const early = [editor.getText(), ...[...drafts].reverse()].filter((text) => text !== starter);
  const setAside = early.filter((text) => mergeDraft(name, text, [starter]));
  show();
  if (setAside.length) {
    say("This is your saved answer. What you typed while the page loaded is under “Earlier versions”.");
  }
  check.disabled = reset.disabled = false;

  return {
    name,
    answer,
    heading: element.querySelector("h3").textContent,
    get code() {
      return shown;
    },
  };
}
