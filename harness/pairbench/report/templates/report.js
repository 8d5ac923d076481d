// A browser needs seconds to lay out ten thousand rows.
const FIRST_ROWS = 500;
const byText = new Intl.Collator("en", { numeric: true }).compare;

// Blank cells go last in both directions.
function sortBy(heading, body) {
  const descending = heading.getAttribute("aria-sort") === "ascending";
  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", descending ? "descending" : "ascending");

  const numeric = heading.classList.contains("number");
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

function matches(row, words) {
  const cells = Array.from(row.cells, (cell) => cell.textContent.toLowerCase());
  return words.every((word) => cells.some((cell) => cell.includes(word)));
}

function activate(table) {
  const body = table.querySelector("tbody");
  const filter = table.querySelector("input");
  const more = table.querySelector(".more");
  let limit = FIRST_ROWS;

  function refresh() {
    if (!filter) return;
    const words = filter.value.toLowerCase().match(/\S+/g);
    let found = 0;
    for (const row of Array.from(body.rows)) {
      row.hidden = (words && !matches(row, words)) || ++found > limit;
    }
    more.hidden = found <= limit;
    more.textContent = `Showing ${limit} rows. Show all ${found.toLocaleString("en")}`;
  }

  for (const heading of table.querySelectorAll("th")) {
    heading.addEventListener("click", () => {
      sortBy(heading, body);
      refresh();
    });
  }
  if (!filter) return;
  filter.hidden = false;
  filter.addEventListener("input", refresh);
  more.addEventListener("click", () => {
    limit = Infinity;
    refresh();
  });
  refresh();
}

document.querySelectorAll(".table").forEach(activate);
