// The lot editor: search the catalogue, fill seven rows, and keep the true value in sight.
// The form's fields are the only state, and the server checks them all again.
const CONTRACT_PAYS = 100;
const FIRST_SIZE = 100;
const TYPING_PAUSE_MS = 200;

const byId = (id) => document.getElementById(id);
const form = byId("lot");
const rows = [...byId("positions").children];
const field = (row, name) => row.querySelector(`[name$="-${name}"]`);
const rowOf = (question) => rows.find((row) => field(row, "market").value === question);

function dollars(cents) {
  const digits = cents % 100 ? 2 : 0;
  const amount = (Math.abs(cents) / 100).toLocaleString("en-US", { minimumFractionDigits: digits });
  return `${cents < 0 ? "−" : ""}$${amount}`;
}

function typedCents(input) {
  const text = input.value.replace(/,(?=\d{3})|[$\s]/g, "");
  return text ? Math.round(Number(text) * 100) : NaN;
}

function drawRow(row) {
  const [market, entry, current, size] = ["market", "entry", "current", "size"].map((name) => field(row, name).value);
  const value = market ? (current - entry) * Math.trunc(size) : 0;
  row.classList.toggle("vacant", !market);
  row.querySelector(".question").textContent = market || "Pick a market from the catalogue";
  row.querySelector(".holding").hidden = !market;
  row.querySelector(".prices").textContent = `${entry}¢ → ${current}¢`;
  Object.assign(row.querySelector(".value"), { textContent: dollars(value), className: `value ${value < 0 ? "loss" : "gain"}` });
  return value;
}

function fit(total) {
  const missing = rows.filter((row) => !field(row, "market").value).length;
  const [bottom, top] = [form.elements.bottom, form.elements.top].map(typedCents);
  if (missing) return [`${missing} more to pick`, "muted"];
  if (Number.isNaN(bottom + top)) return ["Now set a range that contains it", "muted"];
  return bottom <= total && total <= top ? ["✓ Inside the range", "gain"] : ["✗ Outside the range", "loss"];
}

function draw() {
  const total = rows.map(drawRow).reduce((sum, value) => sum + value);
  const [textContent, className] = fit(total);
  byId("true-value").textContent = dollars(total);
  Object.assign(byId("fit"), { textContent, className });
  for (const button of document.querySelectorAll("#markets button")) {
    button.setAttribute("aria-pressed", Boolean(rowOf(button.firstChild.textContent)));
  }
}

function fill(row, values) {
  for (const [name, value] of Object.entries(values)) field(row, name).value = value;
  draw();
}

function otherSide(row) {
  fill(row, { entry: CONTRACT_PAYS - field(row, "entry").value, current: CONTRACT_PAYS - field(row, "current").value });
}

function toggle({ market, earlier, current, source, as_of, category }) {
  if (rowOf(market)) return fill(rowOf(market), { market: "" });
  const row = rowOf("");
  if (!row) {
    byId("found").textContent = "The lot is full. Remove a position first.";
    return;
  }
  form.elements.category.value ||= category;
  fill(row, { market, side: "YES", entry: earlier, current, size: FIRST_SIZE, source, as_of });
  // Start on the side that gained, since a lot has to be worth something.
  if (current < earlier) {
    field(row, "side").value = "NO";
    otherSide(row);
  }
}

function listing(market) {
  const item = byId("market").content.cloneNode(true);
  item.querySelector("span").textContent = market.market;
  item.querySelector("small").textContent = `${market.category} · YES ${market.earlier}¢ → ${market.current}¢ · ${market.source}`;
  item.querySelector("button").addEventListener("click", () => toggle(market));
  return item;
}

let searching;
async function search() {
  searching?.abort();
  const { signal } = (searching = new AbortController());
  const query = new URLSearchParams({ q: byId("search").value, category: byId("shelf").value });
  try {
    const { markets } = await (await fetch(`${byId("catalogue").dataset.url}?${query}`, { signal })).json();
    byId("markets").replaceChildren(...markets.map(listing));
    byId("found").textContent = markets.length ? `Showing ${markets.length}, the most traded first.` : "No playable market matches.";
    draw();
  } catch {
    if (!signal.aborted) byId("found").textContent = "The search failed. Check your connection and that you are still logged in.";
  }
}

for (const row of rows) {
  field(row, "side").addEventListener("change", () => otherSide(row));
  row.querySelector(".remove").addEventListener("click", () => {
    fill(row, { market: "" });
    byId("search")?.focus({ preventScroll: true });
  });
}
form.addEventListener("input", draw);
draw();

if (byId("catalogue")) {
  let pause;
  byId("search").addEventListener("input", () => {
    clearTimeout(pause);
    pause = setTimeout(search, TYPING_PAUSE_MS);
  });
  byId("shelf").addEventListener("change", search);
  search();
}
