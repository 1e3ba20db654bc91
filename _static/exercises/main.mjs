// Starts a page's exercises, and keeps their tally and their download.
import { bringToLife } from "./exercise.mjs";
import "./progress.mjs";
import { load, whenAnyChanges } from "./storage.mjs";

const toolbar = document.querySelector(".exercise-toolbar");
const exercises = [...document.querySelectorAll(".exercise[data-answer]")];

function showTally() {
  const passed = exercises.filter((element) => load(element.dataset.name)?.passed).length;
  toolbar.querySelector(".tally").textContent = `${passed} of ${exercises.length} passed here`;
}

function downloadAnswers() {
  const answers = exercises.map((element) => {
    const { name, answer } = element.dataset;
    const title = element.querySelector("h3").textContent;
    return `# ${title}\n${element.querySelector("textarea").value}\n\n\ncheck("${name}", ${answer})`;
  });
  const text = `${[toolbar.dataset.imports, ...answers].join("\n\n\n")}\n`;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "text/x-python" }));
  link.download = `${location.pathname.split("/").pop().replace(".html", "")}-answers.py`;
  link.click();
}

if (toolbar) {
  for (const element of exercises) bringToLife(element, toolbar.dataset.imports);
  const download = toolbar.querySelector(".download");
  download.addEventListener("click", downloadAnswers);
  download.disabled = false;
  whenAnyChanges(showTally);
  showTally();
}
