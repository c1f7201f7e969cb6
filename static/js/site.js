// Behaviour that every page shares. All forms also work without it.
const sheet = document.getElementById("sheet");
const toast = document.getElementById("toast");
let openerId = "";

function say(text) {
  const line = document.getElementById("toast-template").content.cloneNode(true);
  line.querySelector("span").textContent = text;
  toast.replaceChildren(line);
}

document.addEventListener("htmx:beforeRequest", (event) => {
  const source = event.detail.elt;
  if (!sheet.contains(source) && !toast.contains(source)) openerId = source.id || document.activeElement.id;
});

document.addEventListener("htmx:afterSwap", (event) => {
  if (event.target.id !== "sheet-body") return;
  if (!sheet.open) sheet.showModal();
  event.target.querySelector("[aria-invalid=true], h1")?.focus();
});

// The server sends this when the sheet's job is done.
document.addEventListener("closeSheet", () => sheet.close());

// A swap may replace the control that had focus; its successor has the same id.
document.addEventListener("htmx:afterSettle", () => {
  if (!sheet.open && document.activeElement === document.body) {
    document.getElementById(openerId)?.focus({ preventScroll: true });
  }
});

document.addEventListener("htmx:responseError", (event) => {
  sheet.close();
  const gone = event.detail.xhr.status === 404;
  say(gone ? "That is no longer here. Reload the page." : "That did not work. Reload the page and try again.");
});
document.addEventListener("htmx:sendError", () => {
  sheet.close();
  say("No connection. Nothing was changed.");
});

document.addEventListener("click", (event) => {
  if (event.target === sheet) sheet.close();
  if (event.target.closest("[data-dismiss]")) toast.replaceChildren();
  if (event.target.closest("[data-print]")) window.print();
});

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("input, textarea");
  if (event.key === "z" && (event.ctrlKey || event.metaKey) && !typing) document.getElementById("undo")?.click();
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !window.confirm(question)) event.preventDefault();
  if (!event.defaultPrevented && event.target.method === "post") event.target.classList.add("submitting");
});
window.addEventListener("pageshow", () => {
  for (const form of document.querySelectorAll(".submitting")) form.classList.remove("submitting");
});

// On a long form, what needs correcting may be far below.
document.querySelector("form[method=post] [aria-invalid=true]")?.focus();

const zone = document.querySelector("input[type=hidden][name=time_zone]");
if (zone) zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
