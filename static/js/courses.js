// A course's pages: finding a student in a table, saving attendance, printing, and guessing a new course's time zone.

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

for (const input of document.querySelectorAll("[data-filters]")) {
  input.addEventListener("input", () => {
    const words = plain(input.value).split(/\s+/);
    for (const row of document.querySelectorAll(`#${input.dataset.filters} tbody tr`)) {
      const text = plain(row.textContent);
      row.hidden = !words.every((word) => text.includes(word));
    }
  });
  // Enter would send the form that the box happens to be in.
  input.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
}

// A long form's button comes within reach once there is something to save.
const save = document.querySelector("[data-floats-once-changed]");
save?.form.addEventListener("change", (event) => event.target.name && save.classList.add("at-hand"));

document.querySelector("[data-print]")?.addEventListener("click", () => print());

const zones = document.querySelector("[data-guess-zone] [name=time_zone]");
const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zones && [...zones.options].some((option) => option.value === here)) zones.value = here;
