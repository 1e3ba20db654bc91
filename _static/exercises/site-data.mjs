// The lists that the build writes beside these modules.
const TIME_LIMIT_SECONDS = 30;

export async function fetchList(name) {
  const signal = AbortSignal.timeout(TIME_LIMIT_SECONDS * 1000);
  const response = await fetch(new URL(name, import.meta.url), { signal, cache: "no-cache" });
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response.json();
}
