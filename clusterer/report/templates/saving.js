// Saving the actions of `review`, one after another, and keeping the tab up to date.

const POLL_MILLISECONDS = 2000;
const STOPPED = "This review has stopped. If you have started it again, use the new address that it printed.";
const STALE = "the case was changed elsewhere, so this page has been refreshed. Look again, and repeat it if it still applies";

// The actions that wait to be saved, with the one being saved first.
const queue = [];
// Counts the times that the page was refreshed with changes that were made elsewhere.
let refreshes = 0;
// Settles when the pointer is lifted. Replacing a button that is being pressed would lose the click.
let released = Promise.resolve();
// The page is fetched by one request at a time.
let turn = Promise.resolve();
const inTurn = (job) => (turn = turn.then(job, job));

function tell(content, { refused = false, id = "" } = {}) {
  if (id) document.getElementById(id)?.remove();
  const bar = Object.assign(document.createElement("div"), { className: refused ? "bar refused" : "bar", id });
  bar.innerHTML = "<div></div><button data-dismiss>Close</button>";
  bar.firstChild.append(content);
  one("#notices").append(bar);
  bar.scrollIntoView({ block: "nearest" });
}

const parse = (html) => new DOMParser().parseFromString(html, "text/html");

// Keeps the reader's place: what is unfolded, searched for and selected, and where the keyboard is.
async function replacePage(html) {
  const fresh = parse(html);
  await released;
  const place = currentPlace();
  const ticked = all("[name=pick]:checked").map(({ value }) => value);
  const known = all("details[id]").map(({ id }) => id);
  const focused = document.activeElement;
  const anchor = all("main :is(.page, .question, h2)").find((part) => part.getBoundingClientRect().top > 0)?.closest("[id]");
  const offset = anchor?.getBoundingClientRect().top;
  const section = focused.closest("main [id]")?.id;
  if (one("#words", fresh)) one("#words").replaceWith(one("#words", fresh));
  one("main").replaceWith(one("main", fresh));
  place.open.push(...all("details[id][open]").map(({ id }) => id).filter((id) => !known.includes(id)));
  returnTo(place);
  for (const box of all("[name=pick]")) box.checked = ticked.includes(box.value);
  const [again, focus] = [anchor?.id, section].map((id) => document.getElementById(id));
  // A page that was moved has gone to another card, and the reader stays behind.
  if (again && again.closest(".card")?.id === anchor.closest(".card")?.id) scrollBy(0, again.getBoundingClientRect().top - offset);
  if (focus) {
    if (focus.tabIndex < 0) focus.tabIndex = -1;
    focus.focus({ preventScroll: true });
  }
  document.dispatchEvent(new Event("change"));
}

// The server's answer, with the page replaced if it sent one. `lost` says why there is none.
async function ask(url, options) {
  let reply;
  try {
    const response = await fetch(url, options);
    if (response.status === 403) return { lost: STOPPED };
    if (!response.ok) return { lost: `The review failed: ${await response.text()}` };
    reply = await response.json();
  } catch {
    return { lost: STOPPED, unsure: true };
  }
  one("#lost")?.remove();
  if (reply.page) await replacePage(reply.page);
  if (reply.stale) refreshes += 1;
  return reply;
}

async function send({ action, label, seen }) {
  const body = JSON.stringify({ version: one("main").dataset.version, action });
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body };
  const reply = seen === refreshes ? await ask(location.pathname, post) : { stale: true };
  if (reply.notice) {
    const notice = document.createDocumentFragment();
    notice.append(...parse(reply.notice).body.childNodes);
    tell(notice);
  } else if (reply.lost) {
    one("#lost")?.remove();
    tell(`“${label}” ${reply.unsure ? "may not have been" : "was not"} saved. ${reply.lost}`, { refused: true });
  } else {
    tell(`Not saved (“${label}”): ${reply.refusal ?? STALE}.`, { refused: true });
  }
}

// `seen` is `refreshes` as it was when the user chose the action.
function save(action, label, seen = refreshes) {
  const key = JSON.stringify(action);
  if (queue.includes(key)) return;
  // A refusal stays until it is closed, so that a later "Saved" cannot hide it.
  if (!queue.length) all("#notices .bar:not(.refused)").forEach((bar) => bar.remove());
  queue.push(key);
  showWaiting();
  inTurn(() => send({ action, label, seen }).finally(() => (queue.shift(), showWaiting())));
}

function showWaiting() {
  document.body.ariaBusy = queue.length ? "true" : null;
  one("#waiting")?.remove();
  if (queue.length) tell(queue.length === 1 ? "Saving…" : `Saving ${queue.length} actions…`, { id: "waiting" });
}

async function poll() {
  if (document.hidden || queue.length || one("dialog[open]")) return;
  const reply = await ask(`${location.pathname}?version=${one("main").dataset.version}`);
  if (reply.stale) {
    all("#notices .bar:not(.refused, #waiting)").forEach((bar) => bar.remove());
    tell("The case was changed elsewhere, so this page has been refreshed.");
  } else if (reply.lost && !one("#notices .refused")) {
    tell(reply.lost, { refused: true, id: "lost" });
  }
}

const keepPolling = () => setTimeout(() => inTurn(poll).finally(keepPolling), POLL_MILLISECONDS);
keepPolling();
document.addEventListener("visibilitychange", () => inTurn(poll));
addEventListener("beforeunload", (event) => queue.length && event.preventDefault());
addEventListener("pointerdown", () => {
  released = new Promise((resolve) => {
    // The click comes just after the pointer is lifted. A menu or a drag may swallow both.
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => setTimeout(resolve, 50), { once: true });
    setTimeout(resolve, POLL_MILLISECONDS);
  });
});
