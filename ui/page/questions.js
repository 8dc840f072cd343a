// Finds the questions of a chat in its page.
import { PageText } from "./page-text.js";

/** The list of other chats has the start of the first question too. */
export const SITE_AREAS = "nav, aside, [role=navigation], [role=complementary]";
/** In characters. Further on, a question may have a formula or a picture that the page writes in another way. */
const COMPARED = 32;

/**
 * @param {Document} page
 * @param {string[]} questions The start of each, in their order.
 * @returns {{ text: string, node: Element }[]} Those that the page has.
 */
export function findQuestions(page, questions) {
  const read = new PageText(page.documentElement);
  const lines = `\n${read.text}`;
  let from = 0;
  return questions.flatMap((text) => {
    const start = `\n${text.slice(0, COMPARED)}`;
    for (let at = lines.indexOf(start, from); at >= 0; at = lines.indexOf(start, at + 1)) {
      const node = read.runs[read.runAt(at)]?.node.parentElement;
      if (!node || node.closest(`${SITE_AREAS}, header, h1`)) continue;
      from = at + 1;
      return [{ text, node }];
    }
    return [];
  });
}
