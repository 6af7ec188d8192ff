// Reloads the page after a save, and keeps the reader's place and open solutions across that.
{
  const store = `showwork ${location.pathname}`;

  /** Each fold of the page, by its title and its place among those with that title. */
  const folds = () => {
    const counts = new Map();
    return [...document.querySelectorAll("main details")].map((fold) => {
      const title = fold.querySelector("summary")?.textContent;
      counts.set(title, (counts.get(title) ?? 0) + 1);
      return { fold, name: `${counts.get(title)} ${title}` };
    });
  };

  // A page that is only a problem has no place, and leaves the saved one for when it is mended.
  if (document.querySelector("main")) {
    const saved = JSON.parse(sessionStorage.getItem(store));
    if (saved && performance.getEntriesByType("navigation")[0]?.type !== "navigate") {
      for (const { fold, name } of folds()) fold.open ||= saved.open.includes(name);
      scrollTo(0, saved.top);
      addEventListener("load", () => document.fonts.ready.then(() => scrollTo(0, saved.top)));
    }
    // The way back from a link is the browser's to remember. Any sooner, it would undo our scroll.
    addEventListener("click", () => (history.scrollRestoration = "auto"));
    addEventListener("pagehide", () => {
      const open = folds().flatMap(({ fold, name }) => (fold.open ? [name] : []));
      sessionStorage.setItem(store, JSON.stringify({ top: scrollY, open }));
    });
  }

  // A browser has few connections to one host, so a hidden tab gives its own up.
  const stopped = document.querySelector("#preview--notices > p");
  let waiting;
  const wait = async () => {
    waiting?.abort();
    const { signal } = (waiting = new AbortController());
    // Leaving the page also fails a request, so one failure proves nothing.
    let failures = 0;
    while (!document.hidden && !signal.aborted) {
      try {
        const reply = await fetch("/.showwork/version?VERSION", { signal });
        if ((await reply.text()) !== "VERSION") {
          // The browser's own memory of the place knows nothing of folds, and would override ours.
          history.scrollRestoration = "manual";
          return location.reload();
        }
        failures = 0;
      } catch {
        failures += 1;
        if (signal.aborted) return;
      }
      stopped.hidden = failures < 2;
      if (failures > 0) await new Promise((resume) => setTimeout(resume, 500));
    }
  };
  document.addEventListener("visibilitychange", wait);
  wait();
}
