import { TAG_DIMENSIONS, type TagDefinition } from '@tokentab/dimensions';
import { type Org, orgOf } from '@tokentab/orgs';
import { raw, Refusal, type Tenant } from '@tokentab/platform';
import { lockLedger } from '../lock';

export interface Tag {
  dimension: TagDefinition['name'];
  attribute: string;
}

const ATTRIBUTE = /^[A-Za-z][\w./-]{0,99}$/;
/** A command line can hold a prompt, and a remote's address a token. */
const MAY_BE_CONTENT = /^process\.command|^vcs\.repository\.url/;

export const tagsOf = ({ tagNames }: Pick<Org, 'tagNames'>): Tag[] =>
  TAG_DIMENSIONS.flatMap(({ name }, place) =>
    tagNames[place] ? { dimension: name, attribute: tagNames[place] } : [],
  );

/** It is read from now on. Nothing was kept of it before. */
export async function addTag(tenant: Tenant, typed: string): Promise<Tag> {
  const attribute = typed.trim();
  const refuse = (code: Refusal['code'], message: string): never => {
    throw new Refusal(code, message, 'attribute');
  };
  if (!ATTRIBUTE.test(attribute))
    refuse(
      'BAD_USER_INPUT',
      'Give the name of a resource attribute, such as project or ci.job, with no value.',
    );
  if (MAY_BE_CONTENT.test(attribute))
    refuse('BAD_USER_INPUT', `${attribute} can hold a prompt or a secret, so it is never read.`);
  const tagNames = await lockedNames(tenant);
  if (tagNames.includes(attribute)) refuse('CONFLICT', `${attribute} is a tag already.`);
  const place = tagNames.indexOf('');
  if (place < 0) refuse('LIMIT_EXCEEDED', `There can be ${tagNames.length} tags at most. Remove one first.`);
  await saveNames(tenant, tagNames.with(place, attribute));
  return { dimension: (TAG_DIMENSIONS[place] as TagDefinition).name, attribute };
}

/** Its values go too, from all history, so that the next tag in its place starts with none. */
export async function removeTag(tenant: Tenant, attribute: string): Promise<TagDefinition> {
  const tagNames = await lockedNames(tenant);
  const place = tagNames.findIndex((name) => name !== '' && name === attribute.trim());
  const dimension = TAG_DIMENSIONS[place];
  if (!dimension) {
    const named = tagNames.filter(Boolean).join(', ') || 'none';
    throw new Refusal('NOT_FOUND', `There is no such tag. The tags are: ${named}.`, 'attribute');
  }
  await saveNames(tenant, tagNames.with(place, ''));
  const column = raw(dimension.field);
  await tenant.tx.$executeRaw`
    UPDATE tag_sets SET ${column} = NULL, fingerprint = gen_random_uuid()
    WHERE org_id = ${tenant.orgId} AND ${column} IS NOT NULL`;
  return dimension;
}

async function lockedNames(tenant: Tenant): Promise<string[]> {
  await lockLedger(tenant);
  const { tagNames } = await orgOf(tenant);
  return TAG_DIMENSIONS.map((_, place) => tagNames[place] ?? '');
}

async function saveNames({ orgId, tx }: Tenant, tagNames: string[]): Promise<void> {
  await tx.org.update({ where: { id: orgId }, data: { tagNames } });
}
