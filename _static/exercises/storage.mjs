// Saved answers. docs/architecture.md gives the format; a change to it needs a migration here.
const VERSION = 1;
const PREFIX = "logitlab:exercise:";

// Returns { code, passed }, where passed is the last code that passed or null; or null if none.
export function load(name) {
  try {
    const record = JSON.parse(localStorage.getItem(PREFIX + name));
    return record?.version === VERSION && typeof record.code === "string" ? record : null;
  } catch {
    return null;
  }
}

// Returns whether the browser kept it. A null record is removed.
export function save(name, record) {
  try {
    if (record) localStorage.setItem(PREFIX + name, JSON.stringify({ ...record, version: VERSION }));
    else localStorage.removeItem(PREFIX + name);
    return true;
  } catch {
    return false;
  } finally {
    dispatchEvent(new Event("logitlab:saved"));
  }
}

// Without this, a second tab would write its stale copy over the newer answer.
export function whenChangedElsewhere(name, react) {
  addEventListener("storage", (event) => event.key === PREFIX + name && react());
}

export function whenAnyChanges(react) {
  for (const kind of ["storage", "logitlab:saved"]) addEventListener(kind, react);
}
