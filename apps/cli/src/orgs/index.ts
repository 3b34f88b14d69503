import { Command } from 'commander';
import { askService, connected, type Connection } from '../api';
import { printable } from '../wording';
import { listOrgs } from './list';

interface Options extends Connection {
  json?: boolean;
  timeZone?: string;
}

const forOperator = (name: string, description: string): Command =>
  connected(new Command(name), 'the operator token')
    .description(description)
    .option('--json', 'print the result as JSON');

async function change<Result>(
  options: Options,
  mutation: string,
  variables: object,
  words: (result: Result) => string,
): Promise<void> {
  const { result } = await askService<{ result: Result }>(options, mutation, variables);
  console.log(options.json ? JSON.stringify(result, null, 2) : words(result));
}

const list = forOperator('list', "each organisation's volume, backlog and last export")
  .allowExcessArguments()
  .action((options: Options, { args: [word] }: Command) => {
    // As the default, it also gets any mistyped command.
    if (word) throw new Error(`There is no command "orgs ${printable(word)}". See: tokentab orgs --help`);
    return listOrgs(options);
  });

const create = forOperator('create', 'create an organisation, and print its keys once')
  .argument('<name>')
  .option('--time-zone <zone>', 'an IANA time zone', 'UTC')
  .action((name: string, options: Options) =>
    change<Record<'id' | 'adminKey' | 'ingestKey', string>>(
      options,
      'mutation ($input: CreateOrgInput!) { result: createOrg(input: $input) { id adminKey ingestKey } }',
      { input: { name, timeZone: options.timeZone } },
      ({ id, adminKey, ingestKey }) =>
        `Created organisation ${id}. Its keys are shown only this once:\n  Admin key   ${adminKey}\n  Ingest key  ${ingestKey}`,
    ),
  );

const suspension = (verb: 'suspend' | 'resume', description: string, outcome: string): Command =>
  forOperator(verb, description)
    .argument('<id>')
    .action((id: string, options: Options) =>
      change<{ name: string }>(
        options,
        `mutation ($id: ID!) { result: ${verb}Org(orgId: $id) { id name suspendedAt } }`,
        { id },
        ({ name }) => `"${printable(name)}" ${outcome}`,
      ),
    );

const adminKey = forOperator('admin-key', 'make a new admin key for an organisation that lost its own')
  .argument('<id>')
  .action((id: string, options: Options) =>
    change<{ secret: string }>(
      options,
      'mutation ($id: ID!) { result: issueAdminKey(orgId: $id) { id secret } }',
      { id },
      ({ secret }) =>
        `It is shown only this once, and the organisation's audit log tells of it:\n  ${secret}`,
    ),
  );

const remove = forOperator('delete', 'delete an organisation and all of its data, for good')
  .argument('<id>')
  .argument('<name>', 'its name, to confirm')
  .action((id: string, name: string, options: Options) =>
    change(
      options,
      'mutation ($id: ID!, $name: String!) { result: removeOrg(orgId: $id, name: $name) }',
      { id, name },
      () => `Deleted "${printable(name)}".`,
    ),
  );

export const ORGS_COMMANDS: Command[] = [
  new Command('orgs')
    .description('list and manage the organisations, with the operator token')
    .addCommand(list, { isDefault: true })
    .addCommand(create)
    .addCommand(adminKey)
    .addCommand(
      suspension(
        'suspend',
        "refuse an organisation's keys, and keep its data",
        'is suspended. What its clients send is lost.',
      ),
    )
    .addCommand(suspension('resume', 'end a suspension', 'is resumed.'))
    .addCommand(remove),
];
