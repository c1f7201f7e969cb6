// Ticks are saved as they are made. Shops have poor signal, so each is also kept on the phone
// until a page from the server is known to include it: a page opened offline may be older.
{
  const list = () => document.getElementById("list");
  const boxes = () => [...document.querySelectorAll("#ticks [name=ticked]")];
  const keyOf = (value) => value.slice(value.indexOf("|") + 1);
  const read = () => JSON.parse(localStorage.getItem(list().dataset.store) ?? "{}");
  const RETRY_MS = 5000;
  let sending = false;
  let hiding = false;

  const write = (changes) => {
    if (Object.keys(changes).length) localStorage.setItem(list().dataset.store, JSON.stringify(changes));
    else localStorage.removeItem(list().dataset.store);
  };

  const show = () => {
    const form = document.getElementById("ticks");
    if (!form) return;
    form.classList.toggle("hiding", hiding);
    document.getElementById("left").textContent = boxes().filter((box) => !box.checked).length;
    const hide = document.getElementById("hide-ticked");
    hide.hidden = false;
    hide.setAttribute("aria-pressed", hiding);
  };

  const send = async () => {
    const form = document.getElementById("ticks");
    const unsent = Object.values(read()).filter((change) => !change.savedAt);
    if (sending || !form || !unsent.length) return;
    sending = true;
    const body = new URLSearchParams({ csrfmiddlewaretoken: form.csrfmiddlewaretoken.value });
    for (const change of unsent) body.append(change.ticked ? "ticked" : "was", change.value);
    const savedAt = await fetch(form.action, { method: "POST", body, headers: { Accept: "application/json" } })
      .then((response) => response.json())
      .then((answer) => answer.at, () => null);
    sending = false;
    document.getElementById("waiting")?.toggleAttribute("hidden", Boolean(savedAt));
    if (!savedAt) return;
    const changes = read();
    for (const sent of unsent) {
      const now = changes[keyOf(sent.value)];
      if (now?.ticked === sent.ticked) now.savedAt = savedAt;
    }
    write(changes);
    send();
  };

  const restore = () => {
    const shownAt = Number(list().dataset.shownAt);
    const newer = Object.entries(read()).filter(([, change]) => !(change.savedAt < shownAt));
    const changes = Object.fromEntries(newer);
    write(changes);
    for (const box of boxes()) box.checked = changes[keyOf(box.value)]?.ticked ?? box.checked;
    show();
    send();
  };

  const copy = async (button) => {
    const text = document.getElementById("list-text");
    text.select();
    try {
      await navigator.clipboard.writeText(text.value);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Selected: now copy it";
    }
  };

  document.addEventListener("change", ({ target }) => {
    if (target.name !== "ticked") return;
    write({ ...read(), [keyOf(target.value)]: { value: target.value, ticked: target.checked } });
    show();
    send();
  });

  document.addEventListener("click", (event) => {
    const { target } = event;
    if (target.closest("[data-copy]")) copy(target);
    if (target.closest("[data-focus]")) {
      event.preventDefault();
      document.getElementById("own-item").focus();
    }
    if (target.id === "hide-ticked") {
      hiding = !hiding;
      show();
    }
  });

  document.addEventListener("htmx:afterSwap", restore);
  window.addEventListener("online", send);
  setInterval(send, RETRY_MS);
  restore();
}
