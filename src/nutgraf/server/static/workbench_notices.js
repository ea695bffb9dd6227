// What the page tells the person. A toast goes by itself, so whatever needs an answer is a notice.
let toastTimer = null;
let waitingBarCameFrom = null; // the control that had the focus before the bar took it

function tell(message, seconds = 3) {
  byId("toast").textContent = message;
  clearTimeout(toastTimer);
  if (seconds !== Infinity) toastTimer = setTimeout(() => tell("", Infinity), seconds * 1000);
}

// With no message, it is hidden. A screen reader reads out a notice whenever its text is set.
function drawNotice(id, message) {
  const text = byId(id).firstElementChild;
  byId(id).hidden = !message;
  if (text.textContent !== (message || "")) text.textContent = message || "";
}

function drawProblems({ problems }) {
  if (isSame(drawn.problems, problems)) return;
  drawn.problems = problems;
  const lines = problems.map((textContent) => element("li", { textContent }));
  byId("problems").firstElementChild.replaceChildren(...lines);
  byId("problems").hidden = !lines.length;
}

function drawHeldFiles() {
  const names = heldFiles().map((file) => file.name).join(", ");
  drawNotice("held", names && `Not added yet, since the server did not answer: ${names}`);
}

function drawReplaced({ replaced }) {
  const names = replaced.map((file) => file.name).join(", ");
  drawNotice("replaced", names && `This took the place of a file with the same name: ${names}`);
}

function drawUnseen({ unseen, files }) {
  const count = unseen.filter((key) => files.includes(key)).length;
  const some = count > 1 ? `${count} files are` : "A file is";
  drawNotice("unseen", count && `${some} newer than your edits. Your sentences were left as they were, and may be out of date.`);
}

function drawEditor({ isAsking = false, failure = "" }) {
  const control = button("askEditor");
  if (!control) return;
  control.ariaDisabled = isAsking;
  byId("asking").textContent = isAsking ? "Waiting for the editor. It may take minutes." : "";
  drawNotice("editor-trouble", failure);
}

function drawWaiting(work, { waiting = [], needs }) {
  const some = waiting.length > 1 ? `${waiting.length} sentences that you chose do` : "A sentence that you chose does";
  drawNotice("waiting", waiting.length && `${some} not fit. Drop another, or allow more.`);
  button("lengthen").textContent = `Allow ${needs} ${work.unit}`;
}

// The bar takes the focus from the control that brought it up, and gives it back.
function visitWaitingBar(cameFrom) {
  waitingBarCameFrom = cameFrom.isConnected ? cameFrom : document.activeElement;
  tell("");
  button("lengthen").focus({ preventScroll: true });
}

function leaveWaitingBar() {
  if (waitingBarCameFrom?.isConnected) waitingBarCameFrom.focus({ preventScroll: true });
  waitingBarCameFrom = null;
}
