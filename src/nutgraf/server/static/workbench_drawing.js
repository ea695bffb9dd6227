// The page, drawn from the work and from the server's answer to it.
const SLIDER = {
  words: { min: 10, max: 400, step: 5 },
  sentences: { min: 1, max: 20, step: 1 },
  characters: { min: 60, max: 2500, step: 20 },
};

// What is on the page. None of it is stored.
const drawn = {
  work: null,
  answer: null, // the server's, to that work
  marks: null, // the sentences of the summary, which outlast an error
  pile: null, // what the sources were drawn for
  sources: [],
  hasNewSources: false, // since the summary was drawn
  problems: [],
  isSearching: false,
  roundsOfOffers: 1, // under "Left out"
};
let drawing = null; // a promise, until the page has caught up

function drawSettings() {
  const work = steps.now;
  const isOpen = work.files.length > 0;
  for (const part of all(".when-open")) part.hidden = !isOpen;
  byId("welcome").hidden = isOpen;
  button("reopen").hidden = !opening.files.length;
  button("undo").ariaDisabled = !steps.past.length;
  button("redo").ariaDisabled = !steps.future.length;
  button("undo").parentElement.hidden = !isOpen && !steps.past.length && !steps.future.length;
  byId("afresh").hidden = !work.shown;
  drawLength(work);
  if (byId("query").value !== work.query) byId("query").value = work.query;
  byId("genre").value = work.genre;
  document.querySelector(`[name=style][value=${work.style}]`).checked = true;
  drawProblems(work);
  drawReplaced(work);
  drawUnseen(work);
}

function drawLength({ unit, amounts }) {
  const amount = amounts[unit];
  const { min, max, step } = SLIDER[unit];
  const slider = byId("slider");
  if (document.activeElement !== slider) slider.max = Math.max(max, amount);
  Object.assign(slider, { min, step, value: amount });
  if (byId("amount").valueAsNumber !== amount) byId("amount").value = amount;
  byId("unit").value = unit;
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
  const gone = lost.filter((file) => !file.newKey).map((file) => file.key);
  // The server was started again, and the command's files have changed.
  if (gone.some((key) => NOTHING.given.includes(key))) return location.reload();
  const work = withKeys(steps.now, new Map(lost.map((file) => [file.key, file.newKey])));
  amend({ ...work, files: work.files.filter((key) => !gone.includes(key)) });
  if (gone.length) report(`${gone.length} of the files are no longer with the server or this browser; add them again`);
}

// After an error the last summary stays, greyed, as long as its sources do.
function drawSummary(work, answer) {
  drawn.answer = answer;
  drawNotice("trouble", answer.error);
  byId("retry").hidden = !answer.mayPass;
  byId("sides").classList.toggle("stale", Boolean(answer.error));
  byId("taking").hidden = !answer.copies;
  byId("choosing").hidden = !work.files.length;
  byId("length").textContent = answer.length ?? "";
  drawWaiting(work, answer);
  if (answer.choices !== undefined || !answer.error) byId("choices").innerHTML = answer.choices ?? "";
  if (!answer.error || drawn.hasNewSources) drawSentences(answer);
  drawKept(work);
}

function drawSentences(answer) {
  drawn.hasNewSources = false;
  drawn.marks = answer.marks;
  document.title = `${answer.title ?? "Workbench"} · nutgraf`;
  byId("result").innerHTML = answer.html ?? "";
  const offers = byId("result").children[1];
  byId("left-out").replaceChildren(offers ?? "");
  byId("side").classList.toggle("takes-titles", Boolean(answer.takesTitles));
  drawSearch();
  drawNumbers(answer.rows ?? []);
}

function drawKept(work) {
  const kept = new Set(work.keep.map(textOf));
  const dropped = new Set(work.drop.map(textOf));
  for (const control of all("[data-act=keep], .sentence")) {
    const text = textOf(control.dataset.mark);
    const pressed = String(kept.has(text));
    if (control.ariaPressed !== pressed) control.ariaPressed = pressed;
    control.classList.toggle("dropped", dropped.has(text) && !kept.has(text));
  }
}

// Drawing replaces the control that has the focus. Its twin gets it, or else its neighbour.
function focusKeeper() {
  const old = document.activeElement;
  const { act, mark } = old.dataset;
  const peers = () => {
    if (act) return all(`${old.localName}[data-act=${act}]`);
    return old.id ? all(`#${old.id}`) : [];
  };
  const place = peers().indexOf(old);
  const top = old.getBoundingClientRect().top;
  return () => {
    // On a phone the summary is above the sources, and would push the sentence from under the finger.
    const isBelow = old.matches(".sentence") && getComputedStyle(byId("side")).position === "static";
    if (isBelow && old.isConnected) scrollBy(0, old.getBoundingClientRect().top - top);
    const current = document.activeElement;
    const hasFocus = current !== document.body && current.checkVisibility();
    if (old === document.body || hasFocus) return;
    const visible = peers().filter((peer) => peer.checkVisibility());
    const heir = visible.find((peer) => peer.dataset.mark === mark) ?? visible[place] ?? visible.at(-1);
    const fallback = byId("bench").hidden ? button("sample") : byId("summary-1") ?? byId("query");
    (heir ?? fallback).focus({ preventScroll: true });
  };
}
