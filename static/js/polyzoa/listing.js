// A Books push carries only the figures of the deck and the books. This puts them into the page's blank copies.

export function drawDeckAndBooks() {
  const [deck, books] = ["[data-gone]:empty", "[data-books]:empty"].map((selector) => document.querySelector(selector));
  if (deck) {
    const cards = copyBlank("blank-deck", deck);
    for (const place of JSON.parse(deck.dataset.gone)) markGone(cards[place]);
  }
  if (books) {
    const rows = copyBlank("blank-books", books);
    JSON.parse(books.dataset.books).forEach((figures, place) => fillBook(rows[place], figures));
  }
}

function copyBlank(id, parent) {
  parent.append(document.getElementById(id).content.cloneNode(true));
  return parent.querySelectorAll("li");
}

function markGone(card) {
  card.className = "gone";
  card.append(Object.assign(document.createElement("span"), { className: "sr-only", textContent: "gone" }));
}

function fillBook(row, [hits, left, depth, yes, yesLimit, no, noLimit]) {
  const isClosed = depth === undefined;
  row.querySelector("small")?.append(`${hits} of ${left}`);
  row.classList.toggle("closed", isClosed);
  for (const unwanted of row.querySelectorAll(isClosed ? "button" : "i")) unwanted.remove();
  if (isClosed) return;
  row.dataset.depth = depth;
  fillPrice(row, "yes", yes, yesLimit);
  fillPrice(row, "no", no, noLimit);
}

function fillPrice(row, side, price, limit) {
  const button = row.querySelector(`[name=${side}]`);
  button.value = button.querySelector("b").textContent = price;
  button.dataset.limit = limit;
  button.setAttribute("aria-label", `${row.querySelector("b").textContent} ${side.toUpperCase()} ${price}`);
}
