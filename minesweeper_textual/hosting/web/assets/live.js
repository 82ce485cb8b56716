// Keeps a leaderboard up to date, without moving the reader or the focus when nothing has changed.
"use strict";

const REFRESH_MS = 5000;

async function refresh() {
  const answer = await fetch(location.href, { cache: "no-store", signal: AbortSignal.timeout(REFRESH_MS) });
  if (!answer.ok) throw new Error(answer.statusText);
  if (answer.headers.get("Minesweeper-Version") !== VERSION) return reloadPage({});
  const fresh = new DOMParser().parseFromString(await answer.text(), "text/html");
  const [shown, wanted] = [document, fresh].map((page) => page.querySelector("main"));
  if (shown.innerHTML !== wanted.innerHTML) shown.replaceWith(wanted);
  document.title = fresh.title;
}

(async () => {
  for (;;) {
    await sleep(REFRESH_MS);
    if (document.hidden) continue;
    document.body.classList.toggle("stale", await refresh().then(() => false, () => true));
  }
})();
