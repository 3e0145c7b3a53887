// The server writes times in UTC. This shows them, and takes a new competition's start, in the visitor's own zone.

const STYLE = { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit", timeZoneName: "short" };

for (const time of document.querySelectorAll("time[datetime]")) {
  time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, STYLE);
}

const offset = document.querySelector("[name=utc_offset]");
if (offset) {
  const start = offset.form.elements.starts_at;
  const moment = new Date(`${start.defaultValue}Z`);
  // A form that came back with errors has an offset, and its time is local already.
  if (!offset.value && start.value === start.defaultValue && !isNaN(moment)) {
    start.value = new Date(moment - moment.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
  }
  start.labels[0].textContent = "Start, in your own time zone";
  offset.form.addEventListener("submit", () => (offset.value = -new Date(start.value).getTimezoneOffset() || 0));
}
