// The links work without this script. It shows a place in its source with the source's name in
// sight, and makes Escape, the browser's Back and the button all return to the summary.
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
let cameFrom = null; // the link that led into the sources, while the reader is there
let leaving = false; // until the browser has gone back

function unmark() {
  for (const old of all("[aria-current]")) old.removeAttribute("aria-current");
  for (const old of all(".lit")) old.classList.remove("lit");
  for (const old of all(".visited")) old.classList.remove("visited");
}

function reveal(target) {
  const pane = target.closest(".sources");
  unmark();
  target.closest("details").open = true;
  target.closest("[hidden]")?.removeAttribute("hidden"); // by a search
  pane.classList.add("visited");
  target.setAttribute("aria-current", "true");
  if (target.dataset.term) {
    for (const same of all(`[data-term="${target.dataset.term}"]`)) same.classList.add("lit");
  }
  if (!target.hasAttribute("tabindex")) target.tabIndex = -1;
  target.focus({ preventScroll: true });
  if (getComputedStyle(pane).overflowY === "auto") {
    const offset = target.getBoundingClientRect().top - pane.getBoundingClientRect().top;
    pane.scrollTop += offset - pane.clientHeight / 3;
    pane.scrollIntoView({ block: "nearest" });
  } else {
    target.scrollIntoView({ block: "center" });
  }
}

function follow(link) {
  let target = document.getElementById(link.hash.slice(1));
  if (link.matches(".to-term")) { // each further click goes to the term's next place
    const places = all(`[data-term="${target.id}"]`);
    link.visits = link.visits + 1 || 0;
    target = places[link.visits % places.length];
  }
  if (history.state?.inSources) history.replaceState(history.state, "", link.hash);
  else if (!leaving) history.pushState({ inSources: true }, "", link.hash);
  reveal(target);
  (link.closest(".pick") ?? link).setAttribute("aria-current", "true");
  cameFrom = link;
}

function returnTo(place) {
  unmark();
  // The workbench may have made another summary in the meantime.
  if (!place.isConnected) place = document.querySelector(".summary") ?? document.body;
  place.focus({ preventScroll: true });
  (place.closest(".pick") ?? place).scrollIntoView({ block: "nearest" });
}

function goBack(place) {
  cameFrom = place;
  returnTo(place);
  if (history.state?.inSources && !leaving) {
    leaving = true;
    history.back();
  } else if (!leaving) cameFrom = null;
}

function revealAddressed() {
  const target = document.getElementById(location.hash.slice(1));
  if (target?.closest(".source")) reveal(target);
}

addEventListener("popstate", () => {
  const overtaken = leaving && document.querySelector(".visited"); // by another click
  leaving = false;
  if (overtaken) return history.pushState({ inSources: true }, "", cameFrom.hash);
  const place = cameFrom;
  cameFrom = null;
  // After the browser has restored its own idea of the scroll position.
  setTimeout(() => {
    if (history.state?.inSources) revealAddressed();
    else if (place && !cameFrom) returnTo(place);
  });
});

// `copies` are those that render/copies.py makes, one for each summary. Text goes as rich text too.
async function copy(copies, form) {
  const joined = (name) => copies.map((one) => one[name]).join("\n");
  const kinds = { "text/plain": joined(form) };
  if (form.startsWith("text")) kinds["text/html"] = joined(form.replace("text", "html"));
  const blobs = Object.entries(kinds).map(([type, content]) => [type, new Blob([content], { type })]);
  // Browsers have no `clipboard` on a page that came over plain http from another machine.
  if (window.ClipboardItem) {
    const written = navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
    if (await written.then(() => true, () => false)) return "Copied.";
  }
  const fill = (event) => {
    for (const [type, content] of Object.entries(kinds)) event.clipboardData.setData(type, content);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return copied ? "Copied." : "The browser would not copy. Select the text instead.";
}

async function copySummaries(button) {
  const summaries = all("[data-copies]", button.closest("section") ?? document);
  const copies = summaries.map((one) => JSON.parse(one.dataset.copies));
  const said = await copy(copies, `text${button.dataset.copy}`);
  button.parentElement.querySelector("[role=status] bdi").textContent = said;
}

// A search pays no heed to case, accents or the shape of an apostrophe.
function searchable(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[‘’ʼ]/g, "'").toLowerCase();
}

const wordsOfSearch = (search) => searchable(search).split(/[\s"“”]+/).filter(Boolean);

document.addEventListener("click", (event) => {
  const near = (selector) => event.target.closest(selector);
  const selecting = !getSelection().isCollapsed;
  if (near("a") && (event.ctrlKey || event.metaKey || event.shiftKey)) return;
  if (near(".to-source, .to-term")) follow(near("a"));
  else if (near(".pick .said") && !selecting) follow(near(".pick").querySelector(".to-source"));
  else if (near(".back")) {
    const own = cameFrom?.isConnected && near(".sides").contains(cameFrom);
    goBack(own ? cameFrom : document.querySelector(near("a").hash) ?? document.body);
  } else if (near(".text .chosen[id^=source-]") && !selecting) {
    goBack(document.getElementById(near(".chosen").id.replace("source", "pick")));
  } else if (near("[data-copy]")) copySummaries(near("[data-copy]"));
  else {
    if (near(".up, .contents a")) cameFrom = null;
    return;
  }
  event.preventDefault();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && cameFrom && !document.querySelector("dialog[open]")) goBack(cameFrom);
});

revealAddressed();
