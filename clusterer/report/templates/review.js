// The controls of `review`. Each posts one action, and is answered with the page as it now stands.

let busy = false;

function tell(message, { undo = [], refused = false } = {}) {
  const notice = one("#notice");
  notice.hidden = false;
  notice.classList.toggle("refused", refused);
  one("span", notice).textContent = message;
  one("[data-undo]", notice).dataset.undo = undo.join(" ");
  one("[data-undo]", notice).hidden = !undo.length;
}

// Keeps the reader's place: what is unfolded, what was searched for, and where the keyboard is.
function show(html) {
  const folds = all("details[id]").filter((details) => !unfolded.includes(details));
  const query = one("#search").value;
  const place = document.activeElement.closest("main section")?.id;
  const offset = () => document.getElementById(place)?.getBoundingClientRect().top;
  const top = offset();
  one("main").replaceWith(one("main", new DOMParser().parseFromString(html, "text/html")));
  for (const { id, open } of folds) document.getElementById(id)?.toggleAttribute("open", open);
  one("#search").value = query;
  search();
  showPicked();
  const section = document.getElementById(place);
  if (section) {
    section.tabIndex = -1;
    section.focus({ preventScroll: true });
    scrollBy(0, offset() - top);
  }
}

async function post(action) {
  if (busy) return;
  busy = true;
  document.body.ariaBusy = "true";
  try {
    const response = await fetch(location.pathname, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(action),
    });
    const { page, message, undo } = await response.json();
    if (page) show(page);
    tell(message, { undo, refused: !page });
  } catch {
    tell("The review did not answer, so this may not be saved. Start it again.", { refused: true });
  } finally {
    busy = false;
    document.body.ariaBusy = null;
  }
}

const numbers = (text) => text.split(" ").map(Number);
const picked = () => all("[name=pick]:checked").map((box) => Number(box.value));

function showPicked() {
  const ranks = picked();
  one("#picked").hidden = !ranks.length;
  one("#picked span").textContent =
    ranks.length === 1 ? `Result ${ranks[0]} is selected. Select another.` : `Results ${ranks.join(", ")}:`;
  one("#picked [data-verdict=same]").hidden = ranks.length < 2;
  one("#picked [data-verdict=different]").hidden = ranks.length !== 2;
}

function ask(id, title, action) {
  const dialog = one(id);
  one("h2", dialog).textContent = title;
  one("form", dialog).onsubmit = (event) => {
    event.preventDefault();
    dialog.close();
    post(action());
  };
  dialog.showModal();
}

function askWhere(rank, from) {
  const others = all(".card[data-id]").filter((card) => card.dataset.id !== from);
  const options = others.map((card) => new Option(`${card.dataset.id}: ${one("h3", card).textContent}`, card.dataset.id));
  const target = one("#target");
  target.replaceChildren(new Option("Someone not listed here", ""), ...options);
  ask("#move", `Move result ${rank}`, () => ({ type: "Move", rank, person: target.value ? Number(target.value) : null }));
}

document.addEventListener("change", ({ target }) => target.name === "pick" && showPicked());
document.addEventListener("click", ({ target, detail }) => {
  // The second half of a double click would answer the next question, which takes this one's place.
  if (!target.matches("button") || detail > 1) return;
  const data = target.dataset;
  if (data.verdict) {
    post({ type: "Verdict", same: data.verdict === "same", ranks: data.pair ? numbers(data.pair) : picked() });
  } else if (data.undo) {
    post({ type: "Undo", numbers: numbers(data.undo) });
  } else if (data.move) {
    askWhere(Number(data.move), data.from);
  } else if (data.name) {
    one("#given").value = data.given;
    ask("#name", `Name person ${data.name}`, () => ({ type: "Name", person: Number(data.name), name: one("#given").value }));
  } else if ("clear" in data) {
    all("[name=pick]").forEach((box) => (box.checked = false));
    showPicked();
  } else if ("dismiss" in data) {
    one("#notice").hidden = true;
  } else if ("cancel" in data) {
    target.closest("dialog").close();
  }
});
