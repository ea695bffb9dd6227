// All of a person's work is one plain value, `steps.now`. Each action makes a new one, and the
// page is drawn from the server's answer to it. So undoing and saving need nothing more.
const byId = (id) => document.getElementById(id);
const button = (act) => document.querySelector(`button[data-act=${act}]`);
const SLIDER = { words: [10, 400, 5], sentences: [1, 20, 1], characters: [60, 2500, 20] };
const STEPS_KEPT = 100;
const NOTHING = {
  files: [], removed: [], paper: null, keep: [], drop: [], mention: [], problems: [], pasted: 0,
  style: "brief", query: "", unit: "words", amounts: { words: 100, sentences: 4, characters: 600 },
};
const PAPER_WORDS = 250;
const GIVEN = { ...NOTHING, ...withAdded(NOTHING, opening.files), problems: opening.problems };

const steps = savedSteps() ?? { past: [], now: GIVEN, future: [] };
let lastChange = {};
let drawn = {}; // the work that is on the page, the server's answer to it, and its sources
let drawing = false;
let afterDrawing = null;

// Changes of one `kind` in quick succession, such as a drag of the slider, are one step to undo.
function change(fields, kind) {
  if (!kind || kind !== lastChange.kind || Date.now() - lastChange.time > 1500) {
    steps.past = [...steps.past, steps.now].slice(-STEPS_KEPT);
  }
  lastChange = { kind, time: Date.now() };
  steps.future = [];
  amend(fields);
}

// A change that is no step of its own.
function amend(fields) {
  steps.now = { ...steps.now, ...fields };
  if (!saveSteps(steps)) tell("This browser will not save your work, so a reload would lose it.");
  drawSettings();
  draw();
}

function travel(from, to) {
  if (!steps[from].length) return;
  steps[to].push(steps.now);
  lastChange = {};
  amend(steps[from].pop());
}

function tell(message, seconds = 3) {
  byId("toast").textContent = message;
  clearTimeout(tell.timer);
  tell.timer = setTimeout(() => (byId("toast").textContent = ""), seconds * 1000);
}

// Drawing

function drawSettings() {
  const work = steps.now, amount = work.amounts[work.unit], [min, max, step] = SLIDER[work.unit];
  const isOpen = work.files.length > 0;
  for (const part of all(".when-open")) part.hidden = !isOpen;
  byId("welcome").hidden = isOpen;
  button("reopen").hidden = !opening.files.length;
  button("undo").ariaDisabled = !steps.past.length;
  button("redo").ariaDisabled = !steps.future.length;
  button("undo").parentElement.hidden = !isOpen && !steps.past.length && !steps.future.length;
  if (document.activeElement !== byId("slider")) byId("slider").max = Math.max(max, amount);
  Object.assign(byId("slider"), { min, step, value: amount });
  if (byId("amount").valueAsNumber !== amount) byId("amount").value = amount;
  if (byId("query").value !== work.query) byId("query").value = work.query;
  byId("unit").value = work.unit;
  document.querySelector(`[name=style][value=${work.style}]`).checked = true;
  if (drawn.problems !== work.problems) {
    drawn.problems = work.problems;
    const lines = work.problems.map((textContent) => Object.assign(document.createElement("li"), { textContent }));
    byId("problems").firstChild.replaceChildren(...lines);
    byId("problems").hidden = !lines.length;
  }
}

// One request at a time. Whatever changes meanwhile is caught up with when it returns.
async function draw() {
  if (drawing) return;
  drawing = true;
  document.body.classList.add("busy");
  const refocus = focusKeeper();
  while (drawn.work !== steps.now) {
    const work = steps.now;
    try {
      await drawSources(work);
      drawSummary(work, work.files.length ? await ask("summary", work) : {});
    } catch (error) {
      if (error.lost) goOnWithout(error.lost);
      else drawSummary(work, { error: error.message, mayPass: error.mayPass });
    }
    drawn.work = work;
  }
  drawing = false;
  document.body.classList.remove("busy");
  refocus();
  afterDrawing?.(drawn.answer);
  afterDrawing = null;
}

function goOnWithout(lost) {
  const now = new Map(lost.map((file) => [file.key, file.now]));
  const gone = lost.filter((file) => !file.now).length;
  const problem = `${gone} of the files are no longer with the server or this browser; add them again`;
  amend({
    files: steps.now.files.map((key) => (now.has(key) ? now.get(key) : key)).filter(Boolean),
    problems: [...steps.now.problems, ...(gone ? [problem] : [])],
  });
}

async function drawSources(work) {
  const pile = JSON.stringify([work.files, work.removed, work.paper]);
  if (pile === drawn.pile) return;
  const answer = work.files.length ? await ask("sources", work) : { html: "", sources: [] };
  const scrolled = document.querySelector(".sources")?.scrollTop;
  byId("side").innerHTML = answer.html;
  drawn.hasNewSources = true;
  byId("sides").dir = answer.direction ?? "ltr";
  document.querySelector(".sources")?.scrollTo(0, scrolled);
  Object.assign(drawn, { pile, sources: answer.sources });
}

// After an error the last summary stays, greyed, as long as its sources do.
function drawSummary(work, answer) {
  drawn.answer = answer;
  byId("trouble").hidden = !answer.error;
  byId("trouble").firstChild.textContent = answer.error ?? "";
  button("retry").hidden = !answer.mayPass;
  button("lengthen").hidden = !answer.needs;
  button("lengthen").textContent = `Allow ${answer.needs} ${work.unit}`;
  byId("sides").classList.toggle("stale", Boolean(answer.error));
  byId("taking").hidden = !answer.copies;
  byId("length").textContent = answer.length ?? "";
  if (answer.choices !== undefined || !answer.error) byId("choices").innerHTML = answer.choices ?? "";
  if (!answer.error || drawn.hasNewSources) {
    drawn.hasNewSources = false;
    document.title = `${answer.title ?? "Workbench"} · nutgraf`;
    const before = new Set(all(".pick .said").map((said) => said.textContent));
    byId("result").innerHTML = answer.html ?? "";
    byId("left-out").replaceChildren(byId("result").children[1] ?? "");
    for (const said of before.size ? all(".pick .said") : []) {
      said.parentElement.classList.toggle("fresh", !before.has(said.textContent));
    }
    drawNumbers(answer.rows ?? []);
  }
  const [kept, dropped] = [work.keep, work.drop].map((marks) => new Set(marks.map(textOf)));
  for (const one of all("[data-act=keep]")) {
    const text = textOf(one.dataset.mark), pressed = String(kept.has(text));
    if (one.ariaPressed !== pressed) one.ariaPressed = pressed;
    one.classList.toggle("dropped", dropped.has(text));
  }
}

function drawNumbers(rows) {
  for (const old of all(".sentence.chosen")) {
    old.classList.remove("chosen");
    delete old.dataset.number;
  }
  for (const old of all(".number")) old.remove();
  rows.forEach((row, index) => {
    const sentence = byId(`sentence-${row}`), number = document.createElement("span");
    sentence.classList.add("chosen");
    sentence.dataset.number = number.textContent = index + 1;
    number.className = "number";
    sentence.closest(".source").querySelector(".numbers").append(number);
  });
}

// Drawing replaces the control that has the focus. Its twin gets it, or else its neighbour.
function focusKeeper() {
  const old = document.activeElement, { act, mark } = old.dataset;
  const like = act ? `${old.localName}[data-act=${act}]` : old.id ? `#${old.id}` : "nothing";
  const place = all(like).indexOf(old), top = old.getBoundingClientRect().top;
  return () => {
    // On a phone the summary is above the sources, and would push the sentence from under the finger.
    const isBelow = old.matches(".sentence") && getComputedStyle(byId("side")).position === "static";
    if (isBelow && old.isConnected) scrollBy(0, old.getBoundingClientRect().top - top);
    const current = document.activeElement;
    if (old === document.body || (current !== document.body && current.checkVisibility())) return;
    const twins = all(like).filter((one) => one.checkVisibility());
    const heir = twins.find((one) => one.dataset.mark === mark) ?? twins[place] ?? twins.at(-1);
    const fallback = byId("bench").hidden ? button("sample") : byId("summary-1") ?? byId("query");
    (heir ?? fallback).focus({ preventScroll: true });
  };
}

// Actions

const textOf = (mark) => mark.split(":")[0]; // copies of a sentence count as one
const without = (marks, mark) => marks.filter((other) => textOf(other) !== textOf(mark));

function setLength(amount, kind) {
  change({ amounts: { ...steps.now.amounts, [steps.now.unit]: amount } }, kind);
}

// A file that cannot be read gets its line, and the others go on.
async function addFiles(files) {
  const added = [], problems = [];
  for (const { name, blob, encoding } of files) {
    tell(`Reading ${name}…`, 60);
    try {
      if (blob.size > opening.limit) throw new Error(`larger than the limit of ${opening.limit / 2 ** 20} MB`);
      const file = { name, encoding, data: new Blob([await blob.arrayBuffer()]) };
      const read = await upload(file);
      added.push(read);
      problems.push(...read.problems);
      await saveFile({ ...file, key: read.key }).catch(() => {
        problems.push(`${name}: this browser will not keep it, so add it again if the server restarts`);
      });
    } catch (error) {
      problems.push(error.message.startsWith(name) ? error.message : `${name}: ${error.message}`);
    }
  }
  tell("");
  (added.length ? change : amend)({ ...withAdded(steps.now, added), problems });
  return added.length > 0;
}

// A cluster file on an empty bench brings its own query and length.
function withAdded(work, added) {
  const keys = new Set(added.map((file) => file.key));
  const alone = !work.files.length && added.length === 1 && added[0];
  return {
    files: [...new Set([...work.files, ...keys])],
    removed: work.removed.filter((source) => !keys.has(source.split("/")[0])),
    ...(alone && { query: alone.query || work.query, amounts: suggesting(work, alone.words) }),
  };
}

// A length that the person has set stays.
function suggesting({ amounts }, words) {
  return amounts.words === NOTHING.amounts.words ? { ...amounts, words } : amounts;
}

const addChosen = (files) => addFiles([...files].map((blob) => ({ name: blob.name, blob })));

function addText(text) {
  const pasted = ++steps.now.pasted;
  return addFiles([{ name: `Pasted text ${pasted}`, blob: new Blob([text]), encoding: "utf-8" }]);
}

// What is taken away must be the summary of the work as it now stands.
function whenDrawn(act) {
  if (drawing) afterDrawing = act;
  else act(drawn.answer);
}

const actions = {
  undo: () => travel("past", "future"),
  redo: () => travel("future", "past"),
  sample: () => change({ files: [opening.sample], removed: [], problems: [] }),
  reopen: () => change(GIVEN),
  clear: () => change(NOTHING),
  dismiss: () => amend({ problems: [] }),
  retry: () => amend({}),
  lengthen: () => setLength(drawn.answer.needs),
  choose: () => byId("files").click(),
  paste: () => byId("pasting").showModal(),
  cancel: () => byId("pasting").close(),
  async addPasted() {
    byId("pasting").close();
    if (!byId("pasted").value.trim() || !await addText(byId("pasted").value)) return;
    remember("sessionStorage", "nutgraf draft", (byId("pasted").value = ""));
  },
  keep({ mark }) {
    const { keep, drop } = steps.now, others = without(keep, mark), adds = others.length === keep.length;
    change({ keep: adds ? [...others, mark] : others, drop: without(drop, mark) });
    whenDrawn((answer) => tell(answer.error ?? (adds ? "Kept in the summary." : "No longer kept.")));
  },
  drop({ mark }) {
    change({ keep: without(steps.now.keep, mark), drop: [...without(steps.now.drop, mark), mark] });
  },
  mention: ({ mark }) => change({ mention: [...new Set([...steps.now.mention, mark])] }),
  forget: ({ list, mark }) => change({ [list]: steps.now[list].filter((other) => other !== mark) }),
  remove({ mark }) {
    const { files, removed, paper } = steps.now, key = mark.split("/")[0];
    const fileStays = drawn.sources.some((source) => source !== mark && source.startsWith(key));
    change({
      files: files.filter((file) => file !== key || fileStays),
      removed: fileStays ? [...removed, mark] : removed.filter((source) => !source.startsWith(key)),
      paper: paper === mark ? null : paper,
    });
  },
  copy: ({ as }) => whenDrawn(({ copies }) => {
    if (!copies) return;
    copy(copies[byId("with-sources").checked ? `${as} with sources` : as]).then(
      () => tell("Copied."),
      () => tell("The browser would not copy. Select the text instead."),
    );
  }),
  async download() {
    try {
      const { html, title } = await ask("page", steps.now);
      const href = URL.createObjectURL(new Blob([html], { type: "text/html" }));
      const name = title.match(/[\p{L}\p{M}\p{N}]+/gu)?.join("-").slice(0, 60) ?? "summary";
      Object.assign(document.createElement("a"), { href, download: `${name}.html` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    } catch (error) {
      tell(error.message, 6);
    }
  },
};

// Events

document.addEventListener("click", ({ target }) => {
  const control = target.closest("[data-act]");
  const selecting = control?.matches(".sentence") && !getSelection().isCollapsed;
  if (control && !selecting) actions[control.dataset.act](control.dataset);
});

document.addEventListener("input", ({ target }) => {
  const amount = target.valueAsNumber;
  if (target.matches("#slider, #amount") && Number.isInteger(amount) && amount > 0) setLength(amount, "length");
  if (target.id === "unit") change({ unit: target.value });
  if (target.id === "query") change({ query: target.value }, "query");
  if (target.name === "style") change({ style: target.value });
  if (target.id === "paper") change({ paper: target.value || null, amounts: suggesting(steps.now, PAPER_WORDS) });
  if (target.id === "pasted") remember("sessionStorage", "nutgraf draft", target.value);
  if (target.id === "with-sources") remember("localStorage", "nutgraf with sources", target.checked);
});

byId("amount").addEventListener("blur", drawSettings);
byId("files").addEventListener("change", async ({ target }) => {
  await addChosen(target.files);
  target.value = "";
});

const isTyping = (element) => element.matches("textarea, #query, #amount");

// Each source is one stop for Tab, and the arrow keys move among its sentences.
document.addEventListener("keydown", (event) => {
  const { target, key } = event, command = event.ctrlKey || event.metaKey;
  if (command && /^[zy]$/i.test(key) && !isTyping(target) && !byId("pasting").open) {
    actions[event.shiftKey || /y/i.test(key) ? "redo" : "undo"]();
  } else if (!target.matches(".sentence") || command || event.altKey) {
    return;
  } else if (key === "Enter" || key === " ") {
    actions.keep(target.dataset);
  } else {
    const sentences = all(".sentence", target.closest(".source")), at = sentences.indexOf(target);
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
  if (isTyping(target)) return;
  if (clipboardData.files.length) addChosen(clipboardData.files);
  else if (clipboardData.getData("text/plain").trim()) addText(clipboardData.getData("text/plain"));
});

for (const kind of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(kind, async (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", kind === "dragover");
    if (kind === "drop") addChosen(await droppedFiles(event.dataTransfer));
  });
}

byId("pasted").value = recall("sessionStorage", "nutgraf draft") ?? "";
byId("with-sources").checked = recall("localStorage", "nutgraf with sources");
drawSettings();
draw();
forgetOldFiles(steps).catch(() => {}); // where there is no storage, there is nothing to forget
