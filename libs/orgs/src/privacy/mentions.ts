import type { Tenant } from '@tokentab/platform';
import { idsOfPerson } from '../merges';

/** Shorter words of a name, such as "de" or an initial, are in too much else. */
const MIN_WORD_LENGTH = 3;

/** In lower case and without accents, so that "Zoë's" has the word "zoe". */
const wordsOf = (text: string): string[] =>
  text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/** Whether a text has one of these names or ids as whole words. A first or a last name alone counts too. */
export function mentionOf(names: string[]): (text: string) => boolean {
  const phrases = names.map(wordsOf).flatMap((words) => {
    // A part of an id such as dev-07 is nobody's name.
    const parts = words.some((word) => /\d/.test(word)) ? [] : words;
    return [words.join(' '), ...parts.filter(({ length }) => length >= MIN_WORD_LENGTH)];
  });
  return hasAnyOf(phrases);
}

/** The same for a text that can mean nobody else: it has a whole name or address, of two words or more. */
export const sureMentionOf = (names: string[]): ((text: string) => boolean) =>
  hasAnyOf(names.map(wordsOf).flatMap((words) => (words.length > 1 ? words.join(' ') : [])));

function hasAnyOf(phrases: string[]): (text: string) => boolean {
  return (text) => {
    const spaced = ` ${wordsOf(text).join(' ')} `;
    return phrases.some((phrase) => phrase !== '' && spaced.includes(` ${phrase} `));
  };
}

/** What others may have called a person in free text. An email's domain is left out unless asked for, since all share it. */
export async function namesOfPerson(
  tenant: Tenant,
  memberId: number,
  { withDomains = false } = {},
): Promise<string[]> {
  const members = await tenant.tx.member.findMany({
    where: { orgId: tenant.orgId, id: { in: await idsOfPerson(tenant, memberId) }, erased: false },
  });
  return members.flatMap(({ kind, handle, name }) => [
    ...(kind === 'KEY' ? [] : [handle.replace(/@.*/, ''), ...(withDomains ? [handle] : [])]),
    ...(name === null ? [] : [name]),
  ]);
}
