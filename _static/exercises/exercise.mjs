// One exercise's buttons and feedback. Whatever comes back from Python is shown as text.
import { makeEditor } from "./editor.mjs";
import { mark } from "./python.mjs";
import { load, save, whenChangedElsewhere } from "./storage.mjs";

export function bringToLife(element, imports) {
  const { name, answer } = element.dataset;
  const [box, check, stop, reset, feedback, printed] = [
    "textarea", ".check", ".stop", ".reset", ".feedback", ".printed",
  ].map((selector) => element.querySelector(selector));
  const setCode = makeEditor(box, run);
  let passed = null;
  let beforeReset = null;
  let running = null;

  function say(message, result, output = "") {
    feedback.textContent = message;
    printed.textContent = output;
    if (result) element.dataset.result = result;
    else delete element.dataset.result;
  }

  function show(record) {
    setCode(record?.code ?? box.defaultValue);
    passed = record?.passed ?? null;
    if (passed === box.value) say("Passed.", "pass");
    else say(passed ? "An earlier version of this answer passed." : "");
  }

  function store() {
    element.classList.toggle("unsaved", !save(name, { code: box.value, passed }));
  }

  function offerUndo(record) {
    beforeReset = record;
    reset.textContent = record ? "Undo reset" : "Reset";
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
    const code = box.value;
    setRunning(new AbortController());
    try {
      const result = await mark({ name, answer, imports, code }, running.signal, say);
      if (result.passed) passed = code;
      store();
      if (code !== box.value) say("You changed the code during the check. Press Check again.");
      else say(result.message, result.passed ? "pass" : "fail", result.printed);
    } catch (error) {
      say(error.message, "fail");
    } finally {
      setRunning(null);
    }
  }

  box.addEventListener("input", () => {
    if (element.dataset.result === "pass") say("");
    offerUndo(null);
    store();
  });
  check.addEventListener("click", run);
  stop.addEventListener("click", () => running.abort());
  reset.addEventListener("click", () => {
    const restored = beforeReset;
    offerUndo(restored ? null : { code: box.value, passed });
    show(restored);
    save(name, restored);
  });
  whenChangedElsewhere(name, () => show(load(name)));

  // What was typed before this script arrived is newer than what is stored.
  if (box.value === box.defaultValue) show(load(name));
  check.disabled = reset.disabled = false;
}
