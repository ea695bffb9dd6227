// From what a person does to the actions, and the start.
const PAPER_WORDS = 250;
const DOUBLE_CLICK = 300; // milliseconds
let clicked = {}; // the latest click on a sentence of a source

document.addEventListener("click", ({ target, detail }) => {
  const control = target.closest("[data-act]");
  // After a first click, another sentence or source may have slid under the pointer.
  if (!control || (detail > 1 && control.dataset.mark)) return;
  if (!control.matches(".sentence")) return actions[control.dataset.act](control.dataset);
  // A double click selects a word, so a click waits to see that it is not the start of one.
  if (!getSelection().isCollapsed) return;
  const click = (clicked = {});
  click.timer = setTimeout(() => ((click.acted = true), actions.keep(control.dataset)), detail ? DOUBLE_CLICK : 0);
});

document.addEventListener("mousedown", ({ target, detail }) => {
  if (detail !== 2 || !target.closest(".sentence")) return;
  clearTimeout(clicked.timer);
  if (clicked.acted) actions.undo(), tell(""); // a slow one
  clicked = {};
});

document.addEventListener("input", ({ target }) => {
  const amount = target.valueAsNumber;
  if (target.matches("#slider, #amount") && Number.isInteger(amount) && amount > 0) setLength(amount, "length");
  if (target.id === "unit") change({ unit: target.value });
  if (target.id === "query") (target.value.trim() === steps.now.query.trim() ? change : chooseAfresh)({ query: target.value }, "query");
  if (target.name === "style") chooseAfresh({ style: target.value });
  if (target.id === "genre") chooseAfresh({ genre: target.value });
  if (target.id === "paper") chooseAfresh({ paper: target.value || null, amounts: suggesting(steps.now, PAPER_WORDS) });
  if (target.id === "search") drawSearch(target.value);
  if (target.id === "pasted") remember("sessionStorage", "nutgraf draft", target.value);
  if (target.id === "with-sources") remember("localStorage", "nutgraf with sources", target.checked);
});
byId("amount").addEventListener("blur", drawSettings);
byId("files").addEventListener("change", ({ target }) => {
  addChosen(target.files);
  target.value = "";
});

const isTyping = (element) => element.matches("textarea, #query, #amount, #search");

// Each source is one stop for Tab, and the arrow keys move among its sentences.
document.addEventListener("keydown", (event) => {
  const { target, key } = event, command = event.ctrlKey || event.metaKey;
  // A keyboard with no Latin letters has its shortcuts where an American one does.
  const letter = (/^[ -~]$/.test(key) ? key : event.code.replace("Key", "")).toLowerCase();
  if (command && ["z", "y"].includes(letter) && !isTyping(target) && !byId("pasting").open) {
    actions[event.shiftKey || letter === "y" ? "redo" : "undo"]();
  } else if (!target.matches(".sentence") || command || event.altKey) {
    return;
  } else if (key === "Enter" || key === " ") {
    actions.keep(target.dataset);
  } else {
    const sentences = all(".sentence", target.closest(".source")).filter((one) => one.checkVisibility());
    const at = sentences.indexOf(target);
    const onward = getComputedStyle(target).direction === "rtl" ? -1 : 1;
    const moves = { ArrowDown: 1, ArrowUp: -1, ArrowRight: onward, ArrowLeft: -onward, Home: -at, End: sentences.length - 1 - at };
    if (!(key in moves)) return;
    sentences[at + moves[key]]?.focus();
  }
  event.preventDefault();
});

document.addEventListener("focusin", ({ target }) => {
  if (!target.matches(".sentence")) return;
  for (const old of all(".sentence[tabindex='0']", target.closest(".source"))) old.tabIndex = -1;
  target.tabIndex = 0;
});

document.addEventListener("paste", ({ target, clipboardData }) => {
  const text = clipboardData.getData("text/plain");
  if (isTyping(target)) return;
  if (clipboardData.files.length) addChosen(clipboardData.files);
  else if (text.trim()) addText(text);
});

// Files are dropped anywhere, and a sentence of the summary on the one whose place it takes.
const SENTENCE = "application/x-nutgraf-sentence";

document.addEventListener("dragstart", ({ target, dataTransfer }) => {
  if (!target.matches?.(".grip")) return;
  dataTransfer.setData(SENTENCE, target.dataset.mark);
  dataTransfer.setDragImage(target.closest(".pick"), 20, 20);
});

for (const kind of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(kind, async (event) => {
    const { types } = event.dataTransfer, pick = event.target.closest?.(".pick");
    if (types.includes(SENTENCE) && pick) {
      event.preventDefault();
      pick.classList.toggle("landing", kind === "dragover");
      if (kind === "drop") move(event.dataTransfer.getData(SENTENCE), () => pick.dataset.number - 1);
    } else if (types.includes("Files")) {
      event.preventDefault();
      document.body.classList.toggle("dragging", kind === "dragover");
      if (kind === "drop") addChosen(await droppedFiles(event.dataTransfer));
    }
  });
}

byId("pasted").value = recall("sessionStorage", "nutgraf draft") ?? "";
byId("with-sources").checked = recall("localStorage", "nutgraf with sources");
savedWork().then(async (saved) => {
  resume(...saved);
  for (const kind of ["storage", "pageshow", "focus"]) addEventListener(kind, catchUp);
  await resumeAdding();
  await forgetOldFiles(steps).catch(() => {}); // where there is no storage, there is nothing to forget
});
