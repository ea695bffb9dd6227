// The work is kept in the browser: the files in IndexedDB, and the choices in web storage, which
// is written at once. Tabs share the work, and each has its own steps to undo.
const WORK = `nutgraf work ${opening.name}`;
const DAY = 24 * 3600 * 1000; // milliseconds

// A browser may refuse all storage, or have none left.
function recall(storage, name) {
  try {
    return JSON.parse(window[storage].getItem(name));
  } catch {
    return null;
  }
}

function remember(storage, name, value) {
  try {
    window[storage].setItem(name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

function workNames() {
  try {
    return Object.keys(localStorage).filter((name) => name.startsWith("nutgraf work "));
  } catch {
    return [];
  }
}

function saveSteps(steps) {
  remember("localStorage", WORK, steps.now);
  if (remember("sessionStorage", WORK, steps)) return true;
  return remember("sessionStorage", WORK, { past: [], now: steps.now, future: [] });
}

const database = new Promise((resolve, reject) => {
  const request = indexedDB.open("nutgraf");
  request.onupgradeneeded = () => request.result.createObjectStore("files", { keyPath: "key" });
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

async function withFiles(use) {
  const transaction = (await database).transaction("files", "readwrite");
  const request = use(transaction.objectStore("files"));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

const saveFiles = (some) => withFiles((files) => some.map((file) => files.put({ ...file, saved: Date.now() })));
const saveFile = (file) => saveFiles([file]);
const forgetFile = (key) => withFiles((files) => files.delete(key)).catch(() => {});
const savedFile = (key) => withFiles((files) => files.get(key)).catch(() => undefined);

// As the person knows the file. The sample has no name.
async function nameOfFile(key) {
  const given = opening.files.find((file) => file.key === key);
  return given ? given.title : (await savedFile(key))?.name;
}

// Files that no work has used for a day. Until then, Undo in another tab may want them.
async function forgetOldFiles(steps) {
  const ofOtherPaths = workNames().map((name) => recall("localStorage", name));
  const works = [...steps.past, steps.now, ...steps.future, ...ofOtherPaths];
  const used = new Set(works.flatMap((work) => work?.files ?? []));
  for (const file of arriving()) used.add(file.key);
  for (const file of await withFiles((files) => files.getAll())) {
    const age = Date.now() - file.saved;
    if (used.has(file.key) && age > DAY / 2) await saveFile(file);
    if (!used.has(file.key) && age > DAY) await forgetFile(file.key);
  }
}
