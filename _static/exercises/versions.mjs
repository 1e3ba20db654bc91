// The fold under an editor that offers back the texts that it no longer shows.

// Returns a function that shows a piece of work's versions, apart from the texts in `omitted`.
export function makeVersions(place, bringBack) {
  const [fold, summary, list] = ["details", "summary", "ul"].map((tag) => document.createElement(tag));
  fold.append(summary, list);
  let listed;

  function item(text, hasPassed) {
    const [row, code, button] = ["li", "pre", "button"].map((tag) => document.createElement(tag));
    code.textContent = text;
    button.textContent = "Bring this back";
    // The list moves under the pointer, so a double click's second half would hit another version.
    button.addEventListener("click", (event) => event.detail < 2 && bringBack(text));
    row.append(code, button, hasPassed ? " This one passed." : "");
    return row;
  }

  return ({ passed, earlier }, omitted) => {
    const all = new Set([passed, ...[...earlier].reverse()]);
    const texts = [...all].filter((text) => text !== null && !omitted.includes(text));
    const content = JSON.stringify([passed, texts]);
    if (content === listed) return;
    listed = content;
    if (!texts.length) fold.remove();
    else if (!fold.isConnected) place.append(fold);
    summary.textContent = `Earlier versions (${texts.length})`;
    list.replaceChildren(...texts.map((text) => item(text, text === passed)));
  };
}
