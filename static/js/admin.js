// Django's date and time boxes have no labels of their own.
for (const [kind, label] of [["vDateField", "Date"], ["vTimeField", "Time"]]) {
  for (const box of document.getElementsByClassName(kind)) box.ariaLabel = label;
}

// On a phone the tabs scroll sideways.
const tab = document.querySelector(".tabs [aria-current]");
if (tab) tab.parentElement.scrollLeft = tab.offsetLeft - innerWidth / 3;
