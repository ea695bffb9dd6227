// All of a person's work is one plain value, `steps.now`. Each action makes a new one, and the
// page is drawn from the server's answer to it. So undoing and saving need nothing more.
// Browsers store this value, so its keys keep their names.
const STEPS_KEPT = 100;
const ONE_STEP = 1500; // milliseconds, within which changes of one kind are undone together

// What a person's edits have fixed. Choosing afresh lets go of it.
const AFRESH = {
  shown: null, // the sentences, in order; one that was just dropped marks the place for another
  enoughFor: null, // the length that they were enough for, or null if there is room to fill
  fillTo: null, // once a sentence was removed for good, the length up to which room is filled
  byEditor: [], // the sentences that the editor chose
  unseen: [], // the files that came, or changed, after the first edit
};

const NOTHING = {
  files: [],
  removed: [], // single sources of those files
  paper: null,
  keep: [],
  added: [], // those of `keep` that were not in the summary before
  drop: [],
  problems: [],
  replaced: [], // the files that have just made way for others of the same name
  pasted: 0,
  style: "brief",
  genre: "",
  query: "",
  unit: "words",
  amounts: { words: 100, sentences: 4, characters: 600 },
  ...AFRESH,
  given: opening.files.map((file) => file.key), // the command's files, when this work last saw them
  givenNames: opening.files.map((file) => file.name),
};

const GIVEN = { ...NOTHING, ...withAdded(NOTHING, opening.files), problems: opening.problems };
const steps = { past: [], now: GIVEN, future: [] };
let lastChange = {};

// Changes of one `kind` in quick succession, such as a drag of the slider, are one step to undo.
function change(fields, kind) {
  const goesOn = kind && kind === lastChange.kind && Date.now() - lastChange.time <= ONE_STEP;
  if (!goesOn) steps.past = [...steps.past, steps.now].slice(-STEPS_KEPT);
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

function report(...problems) {
  amend({ problems: union(steps.now.problems, problems) });
}

// Tabs share one piece of work, so that none can overwrite what another added.
function catchUp() {
  drawHeldFiles();
  const stored = recall("localStorage", WORK);
  if (!stored) return;
  const latest = withAllKeys(stored);
  if (isSame(latest, steps.now)) return;
  const isOfANewerServer = !isSame(latest.given, NOTHING.given);
  if (isOfANewerServer) return location.reload();
  takeOver(latest);
  remember("sessionStorage", WORK, steps);
  drawSettings();
  draw();
}

// Another tab's work becomes this one's. The files that it added join each earlier step, so that
// Undo here never takes them away.
function takeOver(latest) {
  const newFiles = latest.files.filter((key) => !steps.now.files.includes(key));
  const withNewFiles = (work) => ({
    ...work,
    ...withAdded(work, newFiles.map((key) => ({ key }))),
    pasted: Math.max(work.pasted, latest.pasted),
  });
  const before = withNewFiles(steps.now);
  // Adding a file also fixes the sentences that were on show, which is no step of its own.
  if (newFiles.length) {
    for (const key of ["shown", "enoughFor"]) before[key] = latest[key];
  }
  steps.past = steps.past.map(withNewFiles);
  if (!isSame(before, latest)) steps.past = [...steps.past, before].slice(-STEPS_KEPT);
  steps.now = latest;
  steps.future = [];
}

// `saved` has this tab's steps before a reload, and `latest` is the work as any tab last left it.
function resume(saved, latest) {
  steps.past = (saved?.past ?? []).map(withGiven);
  steps.now = withGiven(saved?.now ?? latest ?? GIVEN);
  steps.future = (saved?.future ?? []).map(withGiven);
  if (latest && !isSame(withGiven(latest), steps.now)) takeOver(withGiven(latest));
  amend({});
}

// The command's files may have come, gone or changed since the work was saved. The rest of it stays.
function withGiven(saved) {
  const { given, givenNames } = NOTHING;
  if (isSame(given, saved.given)) return saved;
  const keyNow = (key, place) => {
    if (given.includes(key)) return key;
    return given[givenNames.indexOf(saved.givenNames[place])] ?? key;
  };
  const known = saved.given.map(keyNow);
  const work = withKeys(saved, new Map(saved.given.map((key, place) => [key, known[place]])));
  const staying = work.files.filter((key) => given.includes(key) || !known.includes(key));
  const usesThem = !known.length || work.files.some((key) => known.includes(key));
  const newFiles = usesThem ? given.filter((key) => !known.includes(key)) : [];
  const files = union(staying, newFiles);
  return { ...work, files, unseen: unseenAmong(files, saved), given, givenNames, problems: opening.problems };
}

// A file's key depends on what was read from it, so another version of nutgraf may give another.
function withKeys(work, keys) {
  const renamed = (name) => name.replace(/^\w+/, (key) => keys.get(key) ?? key);
  return {
    ...work,
    files: work.files.map(renamed),
    removed: work.removed.map(renamed),
    unseen: work.unseen.map(renamed),
    paper: work.paper && renamed(work.paper),
  };
}

// The fields that change when these files are added.
function withAdded(work, newFiles) {
  const keys = newFiles.map((file) => file.key);
  const files = union(work.files, keys);
  const fields = {
    files,
    removed: work.removed.filter((source) => !keys.includes(fileOf(source))),
    unseen: unseenAmong(files, work),
  };
  if (work.files.length) return fields;
  // A cluster file on an empty bench brings its own query and length.
  const { query, words } = newFiles.length === 1 ? newFiles[0] : {};
  return {
    ...fields,
    ...AFRESH,
    query: query || work.query,
    amounts: words ? suggesting(work, words) : work.amounts,
  };
}

// Of these files, those that the edited summary of this work has had no chance to draw on.
function unseenAmong(files, work) {
  if (!work.shown) return [];
  return files.filter((key) => work.unseen.includes(key) || !work.files.includes(key));
}

// A length that the person has set stays.
function suggesting({ amounts }, words) {
  return amounts.words === NOTHING.amounts.words ? { ...amounts, words } : amounts;
}
