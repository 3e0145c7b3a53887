// The keypad, slider and steppers all write to the one field that the form sends.

const stage = document.getElementById("stage");
const field = () => stage.querySelector("#answer");
const slider = () => stage.querySelector(".slider input");

function write(value) {
  field().value = value;
  field().dispatchEvent(new Event("input", { bubbles: true }));
}

// A form with a margin sends a quote, whose two prices are shown on its button.
function showQuote() {
  const button = stage.querySelector("[data-quote]");
  if (!button) return;
  const middle = slider().valueAsNumber;
  const margin = Number(button.form.elements.margin.value);
  button.textContent = `Buy at ${Math.max(middle - margin, 1)} · Sell at ${middle + margin}`;
}

stage.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.matches("[data-digit]")) write((field().value + button.textContent.trim()).slice(0, field().maxLength));
  if (button?.matches("[data-erase]")) write(field().value.slice(0, -1));
  if (button?.matches("[data-step]")) {
    slider().stepUp(Number(button.dataset.step));
    write(slider().value);
  }
});

// The first digit typed replaces a slider's opening figure, unless the player has begun to edit it.
// Selecting the figure on arrival would do the same, but raises selection handles on a touch screen.
for (const type of ["keydown", "pointerdown"]) {
  stage.addEventListener(type, ({ target, key }) => {
    if (target !== field() || !slider() || key === "Shift" || target.hasAttribute("data-edited")) return;
    target.toggleAttribute("data-edited", true);
    if (/^[\d$]$/.test(key)) target.select();
  });
}

stage.addEventListener("input", ({ target }) => {
  if (target === slider()) field().value = target.value;
  else if (target === field() && slider() && Number.isFinite(Number(target.value))) slider().value = target.value;
  stage.querySelector("#problem").textContent = "";
  showQuote();
});

stage.addEventListener("htmx:afterSwap", showQuote);
showQuote();
