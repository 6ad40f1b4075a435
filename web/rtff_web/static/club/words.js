/** `1 member`, `60 members` @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** `Ann, Bo and Cy` @param {{name: string}[]} people */
export function namesOf(people) {
  const names = people.map((each) => each.name);
  const shown = names.length > 4 ? [...names.slice(0, 3), `${names.length - 3} more`] : names;
  return new Intl.ListFormat("en-GB").format(shown);
}

/** @param {SeasonTerms} season */
export const howRanked = ({ ranked_by, best_rounds }) =>
  `By ${ranked_by} · ${best_rounds ? `your best ${counted(best_rounds, "round")}` : "every round counts"}`;
