// The text is painted before the theme's script runs, and "auto" has no colours until then.
if (document.documentElement.dataset.mode === "auto") {
  const isDark = matchMedia("(prefers-color-scheme: dark)").matches;
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
}
// WebKit would otherwise unpack the maths font only after it had painted a formula without it.
document.fonts.load("1em LogitLabMath");

document.addEventListener("DOMContentLoaded", () => {
  // The theme's labels differ from the words in its buttons, which defeats voice control.
  for (const button of document.querySelectorAll(".search-button-field, .theme-switch-button")) {
    if (button.matches(".theme-switch-button")) {
      button.insertAdjacentHTML("beforeend", '<span class="visually-hidden">Colour mode</span>');
    }
    button.removeAttribute("aria-label");
    button.removeAttribute("title");
  }
});
