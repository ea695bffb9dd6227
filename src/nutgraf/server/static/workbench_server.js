// Talking to the server. It may forget a file, or be restarted, and then the file is sent again.

async function post(path, body) {
  let response;
  let answer;
  try {
    response = await fetch(`workbench/${path}`, { method: "POST", body });
    answer = await response.json();
  } catch {
    const message = "The server does not answer. Start nutgraf serve again: your work is kept.";
    throw Object.assign(new Error(message), { mayPass: true });
  }
  if (response.ok) return answer;
  throw Object.assign(new Error(answer.error), { missing: answer.missing });
}

function upload({ name, data, encoding }) {
  const query = new URLSearchParams({ name });
  if (encoding) query.set("encoding", encoding);
  return post(`files?${query}`, data);
}

// The work as `Work` in pile.py takes it.
function requestFor(work) {
  const amount = work.amounts[work.unit];
  return JSON.stringify({
    files: work.files,
    removed: work.removed,
    paper: work.paper,
    keep: work.keep,
    drop: work.drop,
    shown: work.shown,
    fill: work.enoughFor?.unit !== work.unit || amount > work.enoughFor.amount,
    fill_to: work.fillTo,
    by_editor: work.byEditor,
    rounds_of_offers: drawn.roundsOfOffers,
    options: {
      [work.unit]: amount,
      style: work.style,
      genre: work.genre || null,
      query: work.query.trim() || null,
    },
  });
}

// `lost` in the error lists the files that the server could not be given under their old keys.
async function ask(part, work) {
  const body = requestFor(work);
  try {
    return await post(part, body);
  } catch (error) {
    if (!error.missing) throw error;
    const lost = await sendAgain(error.missing);
    if (lost.length) throw Object.assign(error, { lost });
    return post(part, body);
  }
}

async function sendAgain(keys) {
  const lost = [];
  for (const key of keys) {
    const file = await savedFile(key);
    const read = file && await upload(file);
    if (read?.key === key) continue;
    lost.push({ key, newKey: read?.key });
    if (read) await saveFile({ ...file, key: read.key });
  }
  return lost;
}
