// From what a person does to the actions, and the start.
const PAPER_WORDS = 250; // the length of a paper's brief, as in the command
const DOUBLE_CLICK = 300; // milliseconds
const SENTENCE = "application/x-nutgraf-sentence"; // what is dragged within the summary
let lastClick = {}; // on a sentence of a source

document.addEventListener("click", ({ target, detail: clicks }) => {
  const control = target.closest("[data-act]");
  // After a first click, another sentence or source may have slid under the pointer.
  if (!control || (clicks > 1 && control.dataset.mark)) return;
  const act = () => actions[control.dataset.act](control.dataset);
  if (!control.matches(".sentence")) return act();
  // A double click selects a word, so a click waits to see that it is not the start of one.
  if (!getSelection().isCollapsed) return;
  const click = {};
  const isByPointer = clicks > 0;
  click.timer = setTimeout(() => {
    click.hasActed = true;
    act();
  }, isByPointer ? DOUBLE_CLICK : 0);
  lastClick = click;
});

document.addEventListener("mousedown", ({ target, detail: clicks }) => {
  if (clicks !== 2 || !target.closest(".sentence")) return;
  clearTimeout(lastClick.timer);
  if (lastClick.hasActed) { // a slow double click
    actions.undo();
    tell("");
  }
  lastClick = {};
});

function onLength({ valueAsNumber: amount }) {
  if (Number.isInteger(amount) && amount > 0) setLength(amount);
}

function onQuery({ value: query }) {
  const asksTheSame = query.trim() === steps.now.query.trim();
  if (asksTheSame) change({ query }, "query");
  else chooseAfresh({ query }, "query");
}

// By the control's id or name.
const onInput = {
  slider: onLength,
  amount: onLength,
  query: onQuery,
  unit: ({ value }) => change({ unit: value, fillTo: null }),
  style: ({ value }) => chooseAfresh({ style: value }),
  genre: ({ value }) => chooseAfresh({ genre: value }),
  paper: ({ value }) => chooseAfresh({ paper: value || null, amounts: suggesting(steps.now, PAPER_WORDS) }),
  search: drawSearch,
  pasted: ({ value }) => remember("sessionStorage", "nutgraf draft", value),
  "with-sources": ({ checked }) => remember("localStorage", "nutgraf with sources", checked),
};

document.addEventListener("input", ({ target }) => onInput[target.id || target.name]?.(target));
byId("amount").addEventListener("blur", drawSettings);
byId("files").addEventListener("change", ({ target }) => {
  addChosen(target.files);
  target.value = "";
});

const isTyping = (control) => control.matches("textarea, #query, #amount, #search");

// Each of these tells whether it has dealt with the key.
function onShortcut({ target, key, code, shiftKey }) {
  // A keyboard with no Latin letters has its shortcuts where an American one does.
  const isLatin = /^[ -~]$/.test(key);
  const letter = (isLatin ? key : code.replace("Key", "")).toLowerCase();
  if (!["z", "y"].includes(letter) || isTyping(target) || byId("pasting").open) return false;
  if (shiftKey || letter === "y") actions.redo();
  else actions.undo();
  return true;
}

// Each source is one stop for Tab, and the arrow keys move among its sentences.
function onKeyInSource({ target, key }) {
  if (key === "Enter" || key === " ") {
    actions.toggleInSource(target.dataset);
    return true;
  }
  const sentences = all(".sentence", target.closest(".source")).filter((one) => one.checkVisibility());
  const at = sentences.indexOf(target);
  const rightward = getComputedStyle(target).direction === "rtl" ? -1 : 1;
  const places = {
    ArrowDown: at + 1,
    ArrowUp: at - 1,
    ArrowRight: at + rightward,
    ArrowLeft: at - rightward,
    Home: 0,
    End: sentences.length - 1,
  };
  sentences[places[key]]?.focus();
  return key in places;
}

document.addEventListener("keydown", (event) => {
  let isDealtWith = false;
  if (event.ctrlKey || event.metaKey) isDealtWith = onShortcut(event);
  else if (event.target.matches(".sentence") && !event.altKey) isDealtWith = onKeyInSource(event);
  if (isDealtWith) event.preventDefault();
});

document.addEventListener("focusin", ({ target }) => {
  if (!target.matches(".sentence")) return;
  // A title or a sentence that a search has found may be hidden later, so the first stays a stop.
  const first = target.closest(".source").querySelector("p:not(.title) .sentence");
  const mayBeHidden = target.matches(".found, .title .sentence");
  for (const old of all(".sentence[tabindex='0']", target.closest(".source"))) old.tabIndex = -1;
  if (first && mayBeHidden) first.tabIndex = 0;
  target.tabIndex = 0;
});

document.addEventListener("paste", ({ target, clipboardData }) => {
  if (isTyping(target)) return;
  const text = clipboardData.getData("text/plain");
  if (clipboardData.files.length) addChosen(clipboardData.files);
  else if (text.trim()) addText(text);
});

document.addEventListener("dragstart", ({ target, dataTransfer }) => {
  if (!target.matches?.(".grip")) return;
  dataTransfer.setData(SENTENCE, target.dataset.mark);
  dataTransfer.setDragImage(target.closest(".pick"), 20, 20);
});

// Files are dropped anywhere, and a sentence of the summary on the one whose place it takes.
async function onDrag(event) {
  const { type, dataTransfer } = event;
  const pick = event.target.closest?.(".pick");
  if (dataTransfer.types.includes(SENTENCE) && pick) {
    event.preventDefault();
    pick.classList.toggle("landing", type === "dragover");
    if (type === "drop") move(dataTransfer.getData(SENTENCE), () => pick.dataset.number - 1);
  } else if (dataTransfer.types.includes("Files")) {
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type === "drop") addChosen(await droppedFiles(dataTransfer));
  }
}

for (const type of ["dragover", "dragleave", "drop"]) document.addEventListener(type, onDrag);

async function start() {
  byId("pasted").value = recall("sessionStorage", "nutgraf draft") ?? "";
  byId("with-sources").checked = recall("localStorage", "nutgraf with sources");
  const { saved, latest } = await savedWork();
  resume(saved, latest);
  for (const type of ["storage", "pageshow", "focus"]) addEventListener(type, catchUp);
  await resumeAdding();
  await forgetOldFiles(steps).catch(() => {}); // where there is no storage, there is nothing to forget
}

start();
