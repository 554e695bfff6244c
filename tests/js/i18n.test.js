import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { openPage, SOURCE } from "./page.js";

function inLanguage(language, catalogue) {
  openPage(language, catalogue);
  return import(`${SOURCE}/js/i18n.js?${language}`);
}
const english = await inLanguage("en");
const armenian = await inLanguage("hy", {
  "%(count)s card": { one: "մեկ %(count)s", other: "շատ %(count)s" },
  won: "%(name)s-ը",
});

test("each language chooses its own plural form", () => {
  const cards = ({ ngettext }) =>
    [0, 1, 2].map((count) => ngettext("%(count)s card", "%(count)s cards", count));

  assert.deepEqual(cards(english), ["0 cards", "1 card", "2 cards"]);
  assert.deepEqual(cards(armenian), ["մեկ 0", "մեկ 1", "շատ 2"]);
});

test("Russian has three forms, from the catalogue that the site ships", async () => {
  const shipped = JSON.parse(
    await readFile(new URL("../../games/locale/ru/browser.json", import.meta.url), "utf8"),
  );
  const { ngettext } = await inLanguage("ru", shipped);

  const said = [1, 2, 5, 11, 21].map((count) => ngettext("%(count)s card", "%(count)s cards", count));

  assert.deepEqual(said, ["1 карта", "2 карты", "5 карт", "11 карт", "21 карта"]);
});

test("the Armenian article suits the name's last sound, and stays apart from a Latin name", () => {
  const said = ["Անի", "Դավիթ", "Ann"].map((name) => armenian.gettext("won", { name }));

  assert.deepEqual(said, ["\u2068Անի\u2069ն", "\u2068Դավիթ\u2069ը", "\u2068Ann\u2069-ը"]);
});

test("a value is never read as a placeholder", () => {
  assert.equal(english.gettext("%(a)s and %(b)s", { a: "%(b)s $&", b: "x" }), "%(b)s $& and x");
});

test("a duration is in minutes, then hours, then days", () => {
  const said = [0.1, 89, 90, 47 * 60, 48 * 60].map((minutes) => english.duration(minutes * 60_000));

  assert.deepEqual(said, ["1 minute", "89 minutes", "2 hours", "47 hours", "2 days"]);
});
