// The lists that the build writes beside these modules. A new build of the site removes them all.
import { isAllSaved } from "./storage.mjs";

const TIME_LIMIT_SECONDS = 30;

function ask(name, options) {
  const signal = AbortSignal.timeout(TIME_LIMIT_SECONDS * 1000);
  return fetch(new URL(name, import.meta.url), { signal, ...options });
}

export async function fetchList(name) {
  const response = await ask(name, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response.json();
}

// For when a file did not load. Resolves to advice if a new build is the cause, and otherwise null.
export async function updateNotice() {
  const response = await ask("chapters.json", { method: "HEAD", cache: "no-store" }).catch(() => null);
  // Some hosts answer 403 for a file that they do not have.
  if (![403, 404].includes(response?.status)) return null;
  const cure = isAllSaved()
    ? "Reload the page to go on. Your work is saved."
    : "Press “Download all my work”, reload the page, and restore your work from that file.";
  return `The site has been updated since this page was loaded. ${cure}`;
}
