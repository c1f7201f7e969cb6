// Ties the map to the list, and keeps the list in step with what was done in the sheet.
(() => {
  function light(event) {
    const id = event.target.closest?.("[data-dish]")?.dataset.dish;
    for (const part of document.querySelectorAll("[data-dish]")) {
      part.classList.toggle("lit", part.dataset.dish === id);
    }
  }
  document.addEventListener("pointerover", light);
  document.addEventListener("focusin", light);

  const sheet = document.getElementById("sheet");
  const menu = document.querySelector("[data-refresh]");
  let stale = false;
  sheet.addEventListener("exploreChanged", () => (stale = true));
  sheet.addEventListener("close", () => {
    if (stale && menu) htmx.ajax("GET", location.pathname + location.search, { source: menu, target: menu });
    stale = false;
  });
})();
