import { kits } from "../ui/kits.js";

const SURNAME = /(?:(?:^| )(?:d[aeiu]|d[aeo][lnrs]|v[ao]n|te[nr]|[ae]l|l[aeo]|mac|ben))*(?:^| )\S+(?: (?:jr\.?|j[uú]nior))?$/i;

/** Each footballer by id, with his kit and a name that fits under a shirt. @param {Team[]} teams @returns {Record<string, Footballer>} */
export function lineUps(...teams) {
  const all = kits(teams[0].name, teams[1].name).flatMap((kit, side) =>
    teams[side].footballers.map((each) =>
      ({ ...each, side, kit, team: teams[side].name, short: each.name.match(SURNAME)?.[0].trim() ?? each.name })));
  const isShared = (/** @type {Footballer} */ one) => all.some((other) => other !== one && other.short === one.short);
  const named = all.map((each) => [each.id, isShared(each) ? { ...each, short: each.name.replace(/^(\S)\S+ /u, "$1. ") } : each]);
  return Object.assign(Object.create(null), Object.fromEntries(named));
}
