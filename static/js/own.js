// Refuse files that are past the limit before any of them is sent.
document.addEventListener("change", (event) => {
  const { dataset, files } = event.target;
  if (!dataset.mostBytes) return;
  const total = [...files].reduce((sum, file) => sum + file.size, 0);
  event.target.setCustomValidity(total > Number(dataset.mostBytes) ? dataset.tooLarge : "");
  event.target.reportValidity();
});
