// The search box. Matching cards are moved into #hits, best first, and put back afterwards.

// Letters that Unicode does not take apart.
const PLAIN = { ø: "o", ł: "l", đ: "d", ð: "d", ı: "i", æ: "ae", œ: "oe", þ: "th", ß: "ss", ς: "σ" };
const UNSPACED = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff\uac00-\ud7af]/;
const WORD = /[\p{L}\p{M}\p{N}]+/gu;
const RANKS = /(?:\bresults?\s*#?|#)\s*(\d+(?:(?:\s*,\s*|\s+and\s+|\s+)\d+)*)/gi;
const FILLERS = new Set(["a", "an", "and", "at", "from", "in", "of", "the"]);
// English endings, as plural and singular.
const ENDINGS = [["s", ""], ["es", ""], ["ies", "y"], ["men", "man"], ["ves", "f"], ["ves", "fe"]];
const SHOWN = "h2, h3, h4 a, h4 bdi, .about > p > bdi, dd, .described, .sentence, .url, .note";
// What a word counts for in the text that is shown, deeper in the page, and as only a word's start.
const [NEAR, DEEP, PARTLY] = [3, 1, 0.5];

const texts = new WeakMap();
let pageWords;
let putBack = [];

function fold(text) {
  const bare = text.toLowerCase().normalize("NFKD").replace(/[\u0300-\u036f]/g, "").normalize();
  return bare.replace(/[øłđðıæœþßς]/g, (letter) => PLAIN[letter]);
}

const words = (text) => fold(text).match(WORD) ?? [];

// What was typed matches the start of a word. Its plural and singular match a whole word.
// One or two letters begin some word on every page, so they must be a word there themselves.
function term(word) {
  const others = [...ENDINGS, ...ENDINGS.map(([plural, singular]) => [singular, plural])]
    .filter(([ending]) => word.endsWith(ending) && word.length > ending.length + 1)
    .map(([ending, other]) => word.slice(0, word.length - ending.length) + other);
  return { word, forms: [word, ...others], unspaced: UNSPACED.test(word), begins: word.length > 2 || !one("#words") };
}

// `text` is folded words, with a space on each side of each.
function strength(text, { word, forms, unspaced, begins }) {
  if (unspaced) return Number(text.includes(word));
  return forms.some((form) => text.includes(` ${form} `)) ? 1 : PARTLY * (begins && text.includes(` ${word}`));
}

function textOf(element, parts) {
  if (!texts.has(element)) texts.set(element, ` ${words(parts().map((part) => part.textContent).join(" ")).join(" ")} `);
  return texts.get(element);
}

const shownText = (element) => textOf(element, () => all(SHOWN, element));

function deepText(page) {
  const source = one("#words");
  if (pageWords?.source !== source) {
    pageWords = { source, byRank: new Map(all("p", source.content).map((p) => [p.dataset.rank, p])) };
  }
  const held = pageWords.byRank.get(page.dataset.rank);
  return textOf(held, () => [held]);
}

function markWords(element, terms) {
  const hits = (word) => terms.some((each) => strength(` ${words(word).join(" ")} `, each));
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) if (walker.currentNode.parentElement.closest(SHOWN)) nodes.push(walker.currentNode);
  for (const node of nodes.filter(({ data }) => hits(data))) {
    // In a script without spaces, only the characters that were typed are marked.
    const typed = terms.filter((each) => each.unspaced).map(({ word }) => `(${word})`);
    const pieces = node.data.split(typed.some((word) => node.data.match(word)) ? RegExp(typed.join("|")) : /([\p{L}\p{M}\p{N}]+)/u);
    const span = document.createElement("span");
    span.append(...pieces.filter(Boolean).map((piece) => (hits(piece) ? mark(piece) : piece)));
    node.replaceWith(span);
    putBack.push(() => span.replaceWith(node));
  }
}

const mark = (textContent) => Object.assign(document.createElement("mark"), { textContent });

// Says which words were found only in the part of a page that the report does not show.
function noteDeepWords(page, terms) {
  const deep = terms.filter((each) => !strength(shownText(page), each) && strength(deepText(page), each));
  if (!deep.length) return;
  const text = deepText(page);
  const written = ({ word, forms, unspaced }) =>
    unspaced ? word : (forms.find((form) => text.includes(` ${form} `)) ?? text.match(` (${word}\\S*)`)[1]);
  const note = Object.assign(document.createElement("p"), { className: "deeper" });
  note.append("Elsewhere on the page:", ...deep.flatMap((each) => [" ", mark(written(each))]));
  one(".reason", page).before(note);
  putBack.push(() => note.remove());
}

function relocate(element, parent) {
  const place = document.createComment("");
  element.replaceWith(place);
  parent.append(element);
  putBack.push(() => place.replaceWith(element));
}

function hide(element) {
  element.hidden = true;
  putBack.push(() => (element.hidden = false));
}

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const byFit = (a, b) => b.matched - a.matched || b.score - a.score;

// How many of the terms a card has, wherever on it, and how well each of its pages fits.
function weigh(card, { terms, ranks, doubtful, alone }) {
  const wanted = (page) => (!ranks.length || ranks.includes(page.dataset.rank)) && (!doubtful || page.matches(".in-doubt"));
  const pages = all(".page", card).filter(wanted).map((page) => {
    const near = (each) => NEAR * strength(shownText(page), each);
    const scores = terms.map((each) => (page.dataset.rank === alone ? 2 * NEAR : near(each) || DEEP * strength(deepText(page), each)));
    return { page, scores, matched: scores.filter(Boolean).length, score: sum(scores) };
  });
  if (!pages.length && (ranks.length || doubtful)) return { matched: -1 };
  const about = terms.map((each) => NEAR * strength(shownText(one(".about", card)), each));
  const matched = terms.filter((_, at) => about[at] || pages.some(({ scores }) => scores[at])).length;
  pages.sort(byFit);
  return { card, pages, matched, score: (pages[0]?.score ?? 0) + sum(about) / 2 };
}

function show({ card, pages }, terms, everyPage) {
  const shown = pages.filter(({ matched }) => matched || !pages[0].matched).map(({ page }) => page);
  const rest = all(".page", card).filter((page) => !shown.includes(page));
  for (const page of [...shown, ...rest]) relocate(page, one("ul", card));
  if (terms.length) {
    for (const page of shown) noteDeepWords(page, terms);
    for (const part of [one(".about", card), ...shown]) markWords(part, terms);
  }
  if (rest.length && !everyPage) {
    const found = one(".found", card);
    found.innerHTML = `${shown.length} of ${shown.length + rest.length} pages. <button data-all>Show all</button>`;
    found.hidden = false;
    putBack.push(() => (found.hidden = true));
    rest.forEach(hide);
  }
  relocate(card, one("#hits"));
  return shown.length;
}

function search(wholeCard) {
  while (putBack.length) putBack.pop()();
  const box = one("#search");
  const typed = words(box.value.replace(RANKS, " "));
  const telling = typed.filter((word) => !FILLERS.has(word));
  const query = {
    terms: [...new Set(telling.length ? telling : typed)].map(term),
    ranks: [...box.value.matchAll(RANKS)].flatMap(([, list]) => list.match(/\d+/g)),
    doubtful: one("#doubtful")?.checked,
    // A number by itself may be a rank, or a year.
    alone: box.value.trim(),
  };
  const { terms } = query;
  const searching = Boolean(terms.length || query.ranks.length || query.doubtful);
  document.body.classList.toggle("searching", searching);
  if (one("#unsearched")) one("#unsearched").hidden = !terms.length;
  one("#matches").textContent = "";
  if (!searching) return;
  const cards = all(".card:not(.question)").map((card) => weigh(card, query)).sort(byFit);
  const whole = cards.filter(({ matched }) => matched === terms.length);
  const hits = whole.length ? whole : cards.filter(({ matched }) => matched > 0);
  const pages = sum(hits.map((hit) => show(hit, terms, hit.card === wholeCard)));
  const some = hits.length === 1 ? `1 ${box.dataset.one} matches` : `${hits.length} ${box.dataset.many} match`;
  let said = whole.length ? `${some}.` : hits.length ? `Nothing matches every word. ${some} some of them.` : "Nothing matches.";
  if (query.doubtful) said = terms.length || query.ranks.length ? `Among the doubtful pages only: ${said}` : `${pages} doubtful page${pages === 1 ? "" : "s"}.`;
  one("#matches").textContent = said;
}

document.addEventListener("input", ({ target }) => target.matches("#search, #doubtful") && search());
document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-all]")) return;
  const card = target.closest(".card");
  search(card);
  reveal(card.id);
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.matches("input, select, textarea")) return;
  event.preventDefault();
  one("#search").focus();
});
