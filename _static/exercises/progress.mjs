// Shows, beside each chapter in the contents, how many of its exercises have passed.
import { load, whenAnyChanges } from "./storage.mjs";

function show(chapters) {
  for (const link of document.querySelectorAll(".bd-docs-nav a.reference")) {
    const names = chapters[link.pathname.split("/").pop().replace(".html", "")];
    if (!names) continue;
    const passed = names.filter((name) => load(name)?.passed).length;
    const badge = link.querySelector(".progress-badge") ?? link.appendChild(document.createElement("span"));
    badge.className = `progress-badge${passed === names.length ? " complete" : ""}`;
    badge.textContent = `${passed}/${names.length}`;
    badge.role = "img";
    badge.title = badge.ariaLabel = `${passed} of ${names.length} exercises passed`;
  }
}

fetch(new URL("chapters.json", import.meta.url)).then(async (response) => {
  const chapters = await response.json();
  whenAnyChanges(() => show(chapters));
  show(chapters);
});
