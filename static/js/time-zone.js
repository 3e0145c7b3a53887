// Tells the server this browser's time zone. See accounts/time_zones.py.

const YEAR_SECONDS = 365 * 24 * 60 * 60;
const STYLE = { weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit", timeZoneName: "short" };

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
document.cookie = `time_zone=${zone}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;

// The first page of a first visit was drawn in UTC.
if (zone !== "UTC") {
  for (const time of document.querySelectorAll("time[data-zone-unknown]")) {
    const at = new Date(time.dateTime);
    const year = at.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
    time.textContent = at.toLocaleString("en-GB", { ...STYLE, year });
  }
}
