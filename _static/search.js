// Loads the search when the reader opens its box, and the marker when a result leads here.
{
  const folder = new URL("search/", document.currentScript.src);
  const query = new URLSearchParams(location.search);

  const startBox = (dialog) => {
    const say = (message) => (dialog.querySelector("[role=status]").textContent = message);
    const fail = (error) => {
      console.warn(error);
      say("The search did not load. Check your connection, then reload the page.");
    };
    dialog.addEventListener("submit", (event) => event.preventDefault());
    // Browsers refuse modules on a page opened as a file.
    if (location.protocol === "file:") {
      return say("The search needs the site to be served: run python run.py site --serve");
    }
    say("Loading the search…");
    import(new URL("box.mjs", folder)).then(({ start }) => start(dialog, fail), fail);
  };

  document.addEventListener("DOMContentLoaded", () => {
    const dialog = document.getElementById("pst-search-dialog");
    dialog.addEventListener("focusin", () => startBox(dialog), { once: true });
    if (document.getElementById("search-page")) {
      dialog.querySelector("input").value = query.get("q") ?? "";
      dialog.showModal();
    }
  });

  // Only once the page has loaded has the browser finished its own scroll to the section.
  addEventListener("load", () => {
    if (!query.has("mark")) return;
    import(new URL("marks.mjs", folder)).then(({ arrive }) => arrive(), console.warn);
  });
}
