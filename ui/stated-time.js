// The time of a save as the archive states it, which is the same wherever it is read.

/**
 * @param {{ timestamp: number | null, utc_offset: number | null }} saved Both are in seconds.
 * @param {string | undefined} locale
 * @returns {string | null} Such as "9 December 2024, 23:50 UTC−08:00".
 */
export function timeStated({ timestamp, utc_offset }, locale) {
  const offset = utc_offset ?? 0;
  const onItsClock = new Date(((timestamp ?? Number.NaN) + offset) * 1000);
  if (Number.isNaN(onItsClock.getTime())) return null;
  const clockOf = (/** @type {Date} */ date) => date.toISOString().replace(/.*T(\d\d:\d\d).*/, "$1");
  const zone = offset === 0 ? "" : (offset < 0 ? "−" : "+") + clockOf(new Date(Math.abs(offset) * 1000));
  const day = onItsClock.toLocaleDateString(locale, { dateStyle: "long", timeZone: "UTC" });
  return `${day}, ${clockOf(onItsClock)} UTC${zone}`;
}
