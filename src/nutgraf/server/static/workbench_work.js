// All of a person's work is one plain value, `steps.now`. Each action makes a new one, and the
// page is drawn from the server's answer to it. So undoing and saving need nothing more.
const STEPS_KEPT = 100;
const AFRESH = { shown: null, enoughFor: null, byEditor: false };
const NOTHING = {
  files: [], removed: [], paper: null, keep: [], drop: [], problems: [], pasted: 0,
  style: "brief", genre: "", query: "", unit: "words", amounts: { words: 100, sentences: 4, characters: 600 },
  // From the first edit on: the sentences shown, in order, and the length that they were enough for.
  ...AFRESH,
  given: opening.files.map((file) => file.key), // the command's files, when this work last saw them
  givenNames: opening.files.map((file) => file.name),
};

const GIVEN = { ...NOTHING, ...withAdded(NOTHING, opening.files), problems: opening.problems };
const steps = { past: [], now: GIVEN, future: [] };
let lastChange = {};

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

const report = (...problems) => amend({ problems: [...new Set([...steps.now.problems, ...problems])] });

// Tabs share one piece of work, so that none can overwrite what another added.
function catchUp() {
  const latest = recall("localStorage", WORK);
  if (!latest || JSON.stringify(latest) === JSON.stringify(steps.now)) return;
  if (String(latest.given) !== String(NOTHING.given)) return location.reload(); // a newer server
  Object.assign(steps, { past: [...steps.past, steps.now].slice(-STEPS_KEPT), now: latest, future: [] });
  remember("sessionStorage", WORK, steps);
  drawSettings();
  draw();
}

function resume(saved, latest) {
  const { past, now, future } = saved ?? { past: [], now: latest ?? GIVEN, future: [] };
  const isBehind = latest && JSON.stringify(latest) !== JSON.stringify(now);
  steps.past = [...past, ...(isBehind ? [now] : [])].map(withGiven);
  steps.future = isBehind ? [] : future.map(withGiven);
  steps.now = withGiven(isBehind ? latest : now);
  amend({});
}

// The command's files may have come, gone or changed since the work was saved. The rest of it stays.
function withGiven(saved) {
  const { given, givenNames } = NOTHING;
  if (String(given) === String(saved.given)) return saved;
  const keyNow = (key, place) => (given.includes(key) ? key : given[givenNames.indexOf(saved.givenNames[place])] ?? key);
  const known = saved.given.map(keyNow), work = withKeys(saved, new Map(saved.given.map((key, place) => [key, known[place]])));
  const stays = (key) => given.includes(key) || !known.includes(key);
  const usesThem = !known.length || work.files.some((key) => known.includes(key));
  const added = usesThem ? given.filter((key) => !known.includes(key)) : [];
  return { ...work, files: [...new Set([...work.files.filter(stays), ...added])], given, givenNames, problems: opening.problems };
}

// A file's key depends on what was read from it, so another version of nutgraf may give another.
function withKeys(work, keys) {
  const renamed = (name) => name.replace(/^\w+/, (key) => keys.get(key) ?? key);
  return { ...work, files: work.files.map(renamed), removed: work.removed.map(renamed), paper: work.paper && renamed(work.paper) };
}

// A cluster file on an empty bench brings its own query and length.
function withAdded(work, added) {
  const keys = new Set(added.map((file) => file.key));
  const alone = !work.files.length && added.length === 1 && added[0];
  return {
    files: [...new Set([...work.files, ...keys])],
    removed: work.removed.filter((source) => !keys.has(source.split("/")[0])),
    ...(alone && { query: alone.query || work.query, amounts: suggesting(work, alone.words) }),
    ...(!work.files.length && AFRESH),
  };
}

// A length that the person has set stays.
function suggesting({ amounts }, words) {
  return amounts.words === NOTHING.amounts.words ? { ...amounts, words } : amounts;
}
