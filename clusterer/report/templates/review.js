// The controls of `review`. Each makes one action, as in clusterer/review/actions.py, and saves it.

const rankOf = (element) => Number(element.closest(".page").dataset.rank);
const personOf = (element) => element.closest(".card");
const picked = () => all("[name=pick]:checked");
const pickedRanks = () => [...new Set(picked().map(rankOf))];
const named = (ranks) => `result${ranks.length > 1 ? "s" : ""} ${ranks.join(", ")}`;

function showPicked() {
  const ranks = pickedRanks();
  const [card, another] = new Set(picked().map(personOf));
  const offered = {
    same: ranks.length > 1,
    different: ranks.length === 2,
    split: card && !another && ranks.length < all(".page", card).length,
  };
  one("#picked").hidden = !ranks.length;
  one("#picked span").textContent = `Selected: ${named(ranks)}`;
  for (const button of all("[data-picked]")) button.hidden = !offered[button.dataset.picked];
}

function clearPicked() {
  picked().forEach((box) => (box.checked = false));
  showPicked();
}

// `action` reads the dialog. It returns nothing while the dialog is not filled in.
function openDialog(id, title, action) {
  const dialog = one(id);
  const seen = refreshes;
  one("h2", dialog).textContent = title;
  one("form", dialog).onsubmit = (event) => {
    event.preventDefault();
    const chosen = action();
    if (!chosen) return;
    dialog.close();
    save(chosen, title, seen);
  };
  dialog.showModal();
}

function peopleBut(card) {
  const size = (each) => all(".page", each).length;
  return all(".card[data-id]")
    .filter((other) => other !== card)
    .sort((a, b) => size(b) - size(a) || a.dataset.id - b.dataset.id)
    .map((other) => {
      const pages = size(other) > 1 ? `${size(other)} pages` : `result ${one(".page", other).dataset.rank}`;
      return new Option(`${other.dataset.id}: ${one("h3", other).textContent} (${pages})`, other.dataset.id);
    });
}

const DIALOGS = {
  move(button) {
    const single = button.closest(".page");
    const ranks = single ? [rankOf(button)] : pickedRanks();
    const target = one("#target");
    target.replaceChildren(new Option("Someone not listed here", ""), ...peopleBut(single && personOf(button)));
    openDialog("#move", `Move ${named(ranks)}`, () => {
      if (!single) clearPicked();
      return { type: "Move", ranks, person: target.value ? Number(target.value) : null };
    });
  },
  merge(button) {
    const person = Number(personOf(button).dataset.id);
    one("#into").replaceChildren(new Option("Choose a person", ""), ...peopleBut(personOf(button)));
    openDialog("#merge", `Merge person ${person}`, () => ({ type: "Merge", person, into: Number(one("#into").value) }));
  },
  split(button) {
    const rows = all(".page", personOf(button)).map((page) => {
      const label = document.createElement("label");
      const box = Object.assign(document.createElement("input"), { type: "checkbox", value: page.dataset.rank });
      box.checked = one("[name=pick]", page).checked;
      label.append(box, ` ${one("h4", page).textContent}${page.matches(".in-doubt") ? " (doubtful)" : ""}`);
      return label;
    });
    one("#parts").replaceChildren(...rows);
    openDialog("#split", `Split person ${personOf(button).dataset.id}`, () => {
      const ranks = all("#parts :checked").map(({ value }) => Number(value));
      if (!ranks.length) return one("#parts input").focus();
      clearPicked();
      return { type: "Split", ranks };
    });
  },
  name(button) {
    const person = Number(personOf(button).dataset.id);
    one("#given").value = button.dataset.given;
    openDialog("#name", `Name person ${person}`, () => ({ type: "Name", person, name: one("#given").value }));
  },
  note(button) {
    const [rank, subject] = [rankOf(button), JSON.parse(button.dataset.subject ?? "null")];
    one("#note-text").value = button.dataset.text ?? "";
    openDialog("#note", `Note on result ${rank}`, () => ({ type: "Note", rank, subject, text: one("#note-text").value }));
  },
};

document.addEventListener("change", showPicked);
let lastClicked;
document.addEventListener("click", ({ target, detail }) => {
  if (!target.matches("button")) return;
  const data = target.dataset;
  // The second half of a double click would answer the next question, which takes this one's place.
  const repeated = detail > 1 && lastClicked === target.textContent;
  lastClicked = target.textContent;
  if (repeated) return;
  if (data.action) {
    save(JSON.parse(data.action), target.ariaLabel ?? target.textContent);
    target.classList.add("waiting");
    turn.finally(() => target.classList.remove("waiting"));
  } else if (data.picked) {
    const ranks = pickedRanks();
    const action = data.picked === "split" ? { type: "Split", ranks } : { type: "Answer", same: data.picked === "same", ranks };
    save(action, `${target.textContent}: ${named(ranks)}`);
    clearPicked();
  } else if (data.ask) {
    DIALOGS[data.ask](target);
  } else if ("clear" in data) {
    clearPicked();
  } else if ("dismiss" in data) {
    target.closest(".bar").remove();
  } else if ("cancel" in data) {
    target.closest("dialog").close();
  }
});
