"use strict";

const one = (selector, root = document) => root.querySelector(selector);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];

// Search

// Letters that Unicode does not take apart, as in clusterer/names/spelling.py.
const PLAIN = { ø: "o", ł: "l", đ: "d", ð: "d", ı: "i", æ: "ae", œ: "oe", þ: "th", ß: "ss", ς: "σ" };
const UNSPACED = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff\uac00-\ud7af]/;
const FILLERS = new Set(["a", "an", "and", "at", "from", "in", "of", "the"]);
const texts = new WeakMap();
let unfolded = [];

function words(text) {
  const bare = text.toLowerCase().normalize("NFKD").replace(/[\u0300-\u036f]/g, "").normalize();
  return bare.replace(/[^ -~]/g, (letter) => PLAIN[letter] ?? letter).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

function has(element, word) {
  if (!texts.has(element)) {
    const parts = all("h2, h3, h4 a, h4 bdi, .about p > bdi, dd, .described, .sentence, .url", element);
    const text = [element.dataset.words ?? "", ...parts.map((part) => part.textContent)].join(" ");
    texts.set(element, ` ${words(text).join(" ")}`);
  }
  const text = texts.get(element);
  return UNSPACED.test(word) ? text.replaceAll(" ", "").includes(word) : text.includes(` ${word}`);
}

// A person matches if each word is somewhere on their card. Only the pages with the most are shown.
function narrow(card, wanted) {
  const pages = all(".page", card);
  const about = one(".about", card);
  card.hidden = !wanted.every((word) => has(about, word) || pages.some((page) => has(page, word)));
  const scores = pages.map((page) => wanted.filter((word) => has(page, word)).length);
  const best = Math.max(...scores);
  pages.forEach((page, at) => (page.hidden = scores[at] < best));
  const found = one(".found", card);
  if (found) {
    const shown = pages.filter((page) => !page.hidden).length;
    found.hidden = shown === pages.length;
    found.innerHTML = `${shown} of ${pages.length} pages match best. <button data-all>Show all</button>`;
  }
}

function search() {
  const box = one("#search");
  const wanted = words(box.value).filter((word) => !FILLERS.has(word));
  const cards = all(".card:not(.question)");
  cards.forEach((card) => narrow(card, wanted));
  document.body.classList.toggle("searching", wanted.length > 0);
  for (const section of all(".searched")) section.hidden = !one(".card:not([hidden])", section);
  unfolded.forEach((details) => (details.open = false));
  unfolded = wanted.length ? all(".searched .more:not([open])") : [];
  unfolded.forEach((details) => (details.open = true));
  const found = cards.filter((card) => !card.hidden).length;
  const said = found === 1 ? `1 ${box.dataset.one} matches.` : `${found} ${box.dataset.many} match.`;
  one("#matches").textContent = !wanted.length ? "" : found ? said : "Nothing matches. Try fewer words, or others.";
}

// Jumping to something that is folded away or hidden by the search

function reveal(id) {
  const target = document.getElementById(id);
  if (!target) return;
  if (target.closest("[hidden], .searching .aside")) {
    one("#search").value = "";
    search();
  }
  for (let at = target; at; at = at.parentElement) if (at.matches("details")) at.open = true;
  if (target.matches("#singles")) one("details", target).open = true;
  all(".target").forEach((element) => element.classList.remove("target"));
  target.classList.add("target");
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView();
}

document.addEventListener("input", ({ target }) => target.id === "search" && search());
document.addEventListener("click", ({ target }) => {
  const link = target.closest("a[href^='#']");
  const { rank, tie, person } = target.closest("svg :is([data-rank], [data-tie], [data-person])")?.dataset ?? {};
  if (link) reveal(link.hash.slice(1));
  else if (rank || tie || person) reveal(rank ? `r${rank}` : tie ? `t${tie}` : `p${person}`);
  else if (target.matches("[data-all]")) {
    const card = target.closest(".card");
    narrow(card, []);
    reveal(card.id);
  }
});
// The titles are in the page already, and a copy in each picture would add a tenth to its size.
document.addEventListener("pointerover", ({ target }) => {
  if (!target.matches(".dot:empty")) return;
  const title = document.createElementNS(target.namespaceURI, "title");
  title.textContent = one(`#r${target.dataset.rank} h4`).textContent;
  target.append(title);
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.matches("input, select")) return;
  event.preventDefault();
  one("#search").focus();
});

let printed = [];
addEventListener("beforeprint", () => {
  printed = all(".more:not([open])");
  printed.forEach((details) => (details.open = true));
});
addEventListener("afterprint", () => printed.forEach((details) => (details.open = false)));

document.documentElement.classList.add("scripted");
reveal(location.hash.slice(1));
