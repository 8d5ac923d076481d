const byText = new Intl.Collator("en", { numeric: true }).compare;

// Blank cells go last in both directions.
function sortBy(heading) {
  const descending = heading.ariaSort === "ascending";
  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.ariaSort = descending ? "descending" : "ascending";

  const numeric = heading.classList.contains("number");
  const body = heading.closest("table").tBodies[0];
  const keyed = Array.from(body.rows, (row) => {
    const cell = row.cells[heading.cellIndex];
    return { row, key: numeric ? cell.dataset.v : cell.textContent };
  });
  const order = numeric ? (a, b) => a - b : byText;
  keyed.sort((a, b) =>
    a.key && b.key ? order(a.key, b.key) * (descending ? -1 : 1) : !a.key - !b.key,
  );
  body.replaceChildren();
  for (const { row } of keyed) body.append(row);
}

function filterBy(input) {
  const words = input.value.toLowerCase().split(/\s+/);
  for (const row of input.parentNode.querySelector("tbody").rows) {
    const text = Array.from(row.cells, (cell) => cell.textContent.toLowerCase()).join(" ");
    row.hidden = !words.every((word) => text.includes(word));
  }
}

for (const heading of document.querySelectorAll("th")) {
  heading.addEventListener("click", () => sortBy(heading));
}
for (const input of document.querySelectorAll("input")) {
  input.hidden = false;
  input.addEventListener("input", () => filterBy(input));
}
