// Unity's <color=…> tags, the one kind of markup in content. Everything else is text.

/** @typedef {{text: string, color?: string}} Run */

const TAG = /<color=(["']?)([a-z]+|#(?:[\da-f]{3,4}|[\da-f]{6}|[\da-f]{8}))\1>|<\/color>/gi;

/**
 * Splits `text` into runs of one colour, which is a lower-case word or a hex code. Tags nest, and
 * one left open lasts to the end.
 * @param {string} text
 * @returns {Run[]}
 */
export function colorRuns(text) {
  /** @type {Run[]} */
  const runs = [];
  /** @type {string[]} */
  const open = [];
  let from = 0;
  for (const {0: tag, 2: color, index = 0} of text.matchAll(TAG)) {
    if (!color && open.length === 0) continue;
    runs.push({text: text.slice(from, index), color: open.at(-1)});
    from = index + tag.length;
    if (color) open.push(color.toLowerCase());
    else open.pop();
  }
  runs.push({text: text.slice(from), color: open.at(-1)});
  return runs.filter((run) => run.text !== '');
}

/** @param {string} text */
export const withoutColors = (text) =>
  colorRuns(text)
    .map((run) => run.text)
    .join('');
