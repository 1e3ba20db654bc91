// Browsers refuse modules and workers on a page opened as a file, so say why nothing happens there.
{
  const main = new URL("exercises/main.mjs", document.currentScript.src);
  document.addEventListener("DOMContentLoaded", () => {
    if (location.protocol !== "file:") return import(main);
    for (const feedback of document.querySelectorAll(".exercise .feedback")) {
      feedback.textContent =
        "Checking and saving need the site to be served: run python run.py site --serve";
    }
  });
}
