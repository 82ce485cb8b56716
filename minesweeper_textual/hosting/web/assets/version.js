// Runs first on every page. It reloads a page that is of another version than its server.
"use strict";

const VERSION = document.currentScript.dataset.version;
const MS_BETWEEN_RELOADS = 10000; // two servers behind one address may differ for a while

// What this page handed on when it reloaded itself. A reload by a person finds nothing.
const HANDED_ON = JSON.parse(tabStorage().handedOn ?? "{}");
delete tabStorage().handedOn;
let isIncomplete = false;

// The cookie has taken the invitation's place, so an address that is copied from here gives nothing away.
// A page that tells of a fault keeps it, since they may not be in yet.
if (new URLSearchParams(location.search).has("invite") && !("isFault" in document.currentScript.dataset)) {
  const address = new URL(location);
  address.searchParams.delete("invite");
  history.replaceState(history.state, "", address);
}

const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

// A browser that refuses cookies refuses storage too.
function tabStorage() {
  try {
    return sessionStorage;
  } catch {
    return {};
  }
}

async function reloadPage(handedOn) {
  const wasReloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
  if (wasReloaded) await sleep(MS_BETWEEN_RELOADS - performance.now());
  while (!(await serverVersion(location.href))) await sleep(2000); // or an error would replace it
  tabStorage().handedOn = JSON.stringify(handedOn);
  location.reload();
}

// Resolves to "same", "other", or "" if no server answers.
async function serverVersion(url) {
  const answer = await fetch(url, { signal: AbortSignal.timeout(3000), cache: "no-store" }).catch(() => null);
  if (!answer || answer.status >= 500) return "";
  if (!answer.headers.has("Minesweeper-Version")) return answer.ok ? "same" : "";
  return answer.headers.get("Minesweeper-Version") === VERSION ? "same" : "other";
}

// A script or a style is missing if the server changed while the page was loading.
addEventListener("error", ({ target }) => {
  if (isIncomplete || !target.matches?.("script, [rel=stylesheet]")) return;
  isIncomplete = true;
  reloadPage(HANDED_ON);
}, true);
