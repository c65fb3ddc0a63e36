"use strict";

const one = (selector, root = document) => root.querySelector(selector);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];

// Where the reader is. It is kept in the history before each jump, so that Back returns to it.

function currentPlace() {
  return {
    query: one("#search")?.value ?? "",
    doubtful: one("#doubtful")?.checked ?? false,
    open: all("details[id][open]").map(({ id }) => id),
    top: scrollY,
  };
}

function returnTo({ query, doubtful, open, top }) {
  filter(query, doubtful);
  for (const details of all("details[id]")) details.open = open.includes(details.id);
  scrollTo(0, top);
}

// The search is in search.js, which not every page has.
function filter(query, doubtful) {
  const box = one("#search");
  if (!box) return;
  box.value = query;
  if (one("#doubtful")) one("#doubtful").checked = doubtful;
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

// Shows something that may be folded away, or hidden by the search.
function reveal(id) {
  const target = document.getElementById(id);
  if (!target) return;
  if (target.closest("[hidden], .searching .aside")) filter("", false);
  for (let at = target; at; at = at.parentElement) if (at.matches("details")) at.open = true;
  if (target.matches("#singles")) one("details", target).open = true;
  all(".target").forEach((element) => element.classList.remove("target"));
  target.classList.add("target");
  if (target.tabIndex < 0) target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView();
}

function jump(id, { doubtful = false } = {}) {
  history.replaceState(currentPlace(), "");
  if (doubtful) filter("", true);
  reveal(id);
  history.pushState(currentPlace(), "", `#${id}`);
}

const arrive = () => (history.state ? returnTo(history.state) : reveal(location.hash.slice(1)));

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  const { rank, tie, person } = event.target.closest("svg :is([data-rank], [data-tie], [data-person])")?.dataset ?? {};
  if (link?.matches("[href^='#']")) {
    event.preventDefault();
    jump(link.hash.slice(1), { doubtful: "doubtful" in link.dataset });
  } else if (link) {
    history.replaceState(currentPlace(), "");
  } else if (rank || tie || person) {
    jump(rank ? `r${rank}` : tie ? `t${tie}` : `p${person}`);
  }
});
history.scrollRestoration = "manual";
addEventListener("popstate", arrive);
addEventListener("DOMContentLoaded", arrive);
addEventListener("beforeunload", () => history.replaceState(currentPlace(), ""));

// The titles are in the page already, and a copy in each picture would add a tenth to its size.
document.addEventListener("pointerover", ({ target }) => {
  if (!target.matches(".dot:empty")) return;
  const title = document.createElementNS(target.namespaceURI, "title");
  title.textContent = one(`#r${target.dataset.rank} h4`).textContent;
  target.append(title);
});

let printed = [];
addEventListener("beforeprint", () => {
  printed = all(".more:not([open])");
  printed.forEach((details) => (details.open = true));
});
addEventListener("afterprint", () => printed.forEach((details) => (details.open = false)));

document.documentElement.classList.add("scripted");
