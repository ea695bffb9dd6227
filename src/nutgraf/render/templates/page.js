// The links work without this script. It opens the source, centres the sentence in its pane
// rather than jumping the page, and marks the pair.
function follow(link) {
  const target = document.getElementById(link.hash.slice(1));
  const source = target.closest("details");
  if (source) source.open = true;
  for (const old of document.querySelectorAll("[aria-current]")) old.removeAttribute("aria-current");
  link.setAttribute("aria-current", "true");
  target.setAttribute("aria-current", "true");
  const pane = target.closest(".sources");
  if (pane) {
    const offset = target.getBoundingClientRect().top - pane.getBoundingClientRect().top;
    pane.scrollTop += offset - pane.clientHeight / 3;
  }
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: "nearest" });
}

document.addEventListener("click", (event) => {
  const link = event.target.closest(".summary a, a.chosen");
  if (!link) return;
  event.preventDefault();
  follow(link);
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && event.target.matches("a.chosen")) follow(event.target);
});
