// Finds a name however its accents are typed.

/** Letters that are more than a plain one with a mark. */
const PLAIN = { ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ŧ: "t", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th" };
/** As they are written where a keyboard lacks them. */
const SPELLED_OUT = { ...PLAIN, ä: "ae", ö: "oe", ü: "ue", å: "aa", ø: "oe", đ: "dj" };

/** @param {string} text */
const spellings = (text) =>
  [PLAIN, SPELLED_OUT].map((/** @type {Record<string, string>} */ letters) =>
    [...text.normalize("NFKC").toLowerCase()]
      .map((letter) => letters[letter] ?? letter)
      .join("")
      .normalize("NFD")
      .replace(/[^\p{L}\p{N}]/gu, ""),
  );

/**
 * Whether each word of the search is in one of the names: "mueller bayern" finds Müller of Bayern.
 * @param {string} search
 * @param {string[]} names
 */
export function finds(search, ...names) {
  const all = names.flatMap(spellings);
  return search
    .split(/\s+/)
    .every((word) => spellings(word).some((each) => all.some((name) => name.includes(each))));
}
