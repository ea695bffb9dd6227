// The page, drawn from the work and from the server's answer to it.
const byId = (id) => document.getElementById(id);
const button = (act) => document.querySelector(`button[data-act=${act}]`);
const textOf = (mark) => mark.split(":")[0]; // copies of a sentence count as one
const SLIDER = { words: [10, 400, 5], sentences: [1, 20, 1], characters: [60, 2500, 20] };

// The page has no flags, so a message that names one says what to do here.
const inPageTerms = (message) => message
  .replace(/; (name (it|one) with|see) --text-column$/, "; call the column that you want “text”, and add the file again")
  .replace(/; name (its encoding|that) with --encoding$/, "; save it as UTF-8, and add it again");

const drawn = {}; // the work that is on the page, the server's answer to it, and its sources
let drawing = null; // a promise, until the page has caught up

function tell(message, seconds = 3) {
  byId("toast").textContent = message;
  clearTimeout(tell.timer);
  tell.timer = setTimeout(() => (byId("toast").textContent = ""), seconds * 1000);
}

function drawSettings() {
  const work = steps.now, amount = work.amounts[work.unit], [min, max, step] = SLIDER[work.unit];
  const isOpen = work.files.length > 0;
  for (const part of all(".when-open")) part.hidden = !isOpen;
  byId("welcome").hidden = isOpen;
  button("reopen").hidden = !opening.files.length;
  button("undo").ariaDisabled = !steps.past.length;
  button("redo").ariaDisabled = !steps.future.length;
  button("undo").parentElement.hidden = !isOpen && !steps.past.length && !steps.future.length;
  button("afresh").hidden = !work.shown;
  if (document.activeElement !== byId("slider")) byId("slider").max = Math.max(max, amount);
  Object.assign(byId("slider"), { min, step, value: amount });
  if (byId("amount").valueAsNumber !== amount) byId("amount").value = amount;
  if (byId("query").value !== work.query) byId("query").value = work.query;
  byId("unit").value = work.unit;
  byId("genre").value = work.genre ?? "";
  document.querySelector(`[name=style][value=${work.style}]`).checked = true;
  if (drawn.problems !== work.problems) {
    drawn.problems = work.problems;
    const lines = work.problems.map(inPageTerms).map((textContent) => Object.assign(document.createElement("li"), { textContent }));
    byId("problems").firstChild.replaceChildren(...lines);
    byId("problems").hidden = !lines.length;
  }
}

// One request at a time. Whatever changes meanwhile is caught up with when it returns.
function draw() {
  drawing ??= Promise.resolve().then(async () => {
    const refocus = focusKeeper();
    while (drawn.work !== steps.now) await drawWork(steps.now);
    drawing = null;
    document.body.classList.remove("busy");
    refocus();
  });
  document.body.classList.add("busy");
}

async function drawWork(work) {
  try {
    await drawSources(work);
    if (work.mention) return keepMentions(steps.now);
    drawSummary(work, work.files.length ? await ask("summary", work) : {});
  } catch (error) {
    if (error.lost) goOnWithout(error.lost);
    else drawSummary(work, { error: error.message, mayPass: error.mayPass });
  }
  drawn.work = work;
}

function goOnWithout(lost) {
  // The server was started again, and the command's files have changed.
  if (lost.some((file) => !file.now && NOTHING.given.includes(file.key))) return location.reload();
  const gone = lost.filter((file) => !file.now).map((file) => file.key);
  const work = withKeys(steps.now, new Map(lost.map((file) => [file.key, file.now])));
  amend({ ...work, files: work.files.filter((key) => !gone.includes(key)) });
  if (gone.length) report(`${gone.length} of the files are no longer with the server or this browser; add them again`);
}

async function drawSources(work) {
  const pile = JSON.stringify([work.files, work.removed, work.paper, work.genre]);
  if (pile === drawn.pile) return;
  const answer = work.files.length ? await ask("sources", work) : { html: "", sources: [], papers: [] };
  const scrolled = document.querySelector(".sources")?.scrollTop, search = byId("search")?.value ?? "";
  byId("side").innerHTML = answer.html;
  byId("sides").dir = answer.direction ?? "ltr";
  if (search && answer.html) drawSearch((byId("search").value = search));
  document.querySelector(".sources")?.scrollTo(0, scrolled);
  byId("genre").options[0].text = work.genre || !answer.genre ? "a guess" : `${answer.genre.replace("-", " ")} (a guess)`;
  const papers = answer.papers.map(([name, title]) => new Option(`one paper, as the others cite it: ${title}`, name));
  byId("paper").replaceChildren(new Option("all the sources together", ""), ...papers);
  byId("paper").value = answer.sources.includes(work.paper) ? work.paper : "";
  byId("subject").hidden = !papers.length || (answer.sources.length < 2 && !work.paper);
  Object.assign(drawn, { pile, sources: answer.sources, hasNewSources: true });
}

function drawSearch(search) {
  const matches = matcher(search), rows = all(".row"), count = byId("count");
  for (const row of rows) row.hidden = !matches(row.querySelector(".source").textContent);
  for (const one of all(".sentence")) one.classList.toggle("found", Boolean(search.trim()) && matches(one.textContent));
  count.dataset.all ??= count.textContent;
  count.textContent = (search.trim() ? `${rows.filter((row) => !row.hidden).length} of ` : "") + count.dataset.all;
}

// After an error the last summary stays, greyed, as long as its sources do.
function drawSummary(work, answer) {
  drawn.answer = answer;
  byId("trouble").hidden = !answer.error;
  byId("trouble").firstChild.textContent = answer.error ?? "";
  button("retry").hidden = !answer.mayPass;
  byId("sides").classList.toggle("stale", Boolean(answer.error));
  byId("taking").hidden = !answer.copies;
  byId("choosing").hidden = !work.files.length;
  byId("length").textContent = answer.length ?? "";
  drawWaiting(work, answer);
  if (answer.choices !== undefined || !answer.error) byId("choices").innerHTML = answer.choices ?? "";
  if (!answer.error || drawn.hasNewSources) {
    Object.assign(drawn, { hasNewSources: false, marks: answer.marks });
    document.title = `${answer.title ?? "Workbench"} · nutgraf`;
    byId("result").innerHTML = answer.html ?? "";
    byId("left-out").replaceChildren(byId("result").children[1] ?? "");
    byId("side").classList.toggle("takes-titles", Boolean(answer.takesTitles));
    drawNumbers(answer.rows ?? []);
  }
  const [kept, dropped] = [work.keep, work.drop].map((marks) => new Set(marks.map(textOf)));
  for (const one of all("[data-act=keep]")) {
    const text = textOf(one.dataset.mark), pressed = String(kept.has(text));
    if (one.ariaPressed !== pressed) one.ariaPressed = pressed;
    one.classList.toggle("dropped", dropped.has(text) && !kept.has(text));
  }
}

function drawWaiting(work, { waiting = [], needs }) {
  const some = waiting.length > 1 ? `${waiting.length} sentences that you chose do` : "A sentence that you chose does";
  byId("waiting").hidden = !waiting.length;
  byId("waiting").firstChild.textContent = waiting.length ? `${some} not fit. Drop another, or allow more.` : "";
  button("lengthen").textContent = `Allow ${needs} ${work.unit}`;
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
  // The sources that are used come first, but nothing moves under a person who is among them.
  if (document.activeElement.closest(".sources")) return;
  const place = (row) => Number(row.querySelector(".number")?.textContent ?? rows.length + Number(row.dataset.place));
  const listed = all(".row"), sorted = [...listed].sort((a, b) => place(a) - place(b));
  if (sorted.some((row, at) => row !== listed[at])) listed[0].parentElement.prepend(...sorted);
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
