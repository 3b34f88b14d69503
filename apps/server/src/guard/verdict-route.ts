import type { Answer, Guard } from '@tokentab/budgets';
import type { Credential } from '@tokentab/orgs';
import type { Log } from '@tokentab/platform';
import { GUARD_HEADERS, hookOutput, NAME_HEADER, VERDICT_PATH } from '@tokentab/telemetry';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { type Admission, secretIn } from '../access';
import { failureOf } from '../failures';
import { withStatusOf } from '../http/failure.filter';

const MAX_LENGTH = 300;
const [NAME, SESSION, REPOSITORY, EVENT] = [
  NAME_HEADER,
  GUARD_HEADERS.session,
  GUARD_HEADERS.repository,
  GUARD_HEADERS.event,
].map((header) => header.toLowerCase()) as [string, string, string, string];

const outputOf = (answer: Answer): string => (answer ? hookOutput(answer.action, answer.text) : '{}');

/** What Claude Code's hooks ask. A Fastify plugin and no controller, and with no promise where nothing waits, for speed. */
export function verdictRoute(app: FastifyInstance, admission: Admission, guard: Guard, log: Log): void {
  app.setErrorHandler((error, _request, reply) => {
    const failure = failureOf(error, log);
    return withStatusOf(failure, reply).send({ code: failure.code, message: failure.message });
  });

  function ask({ headers }: FastifyRequest, { orgId, memberId }: Credential): string | Promise<string> {
    const said = (header: string): string | undefined =>
      (headers[header] as string | undefined)?.slice(0, MAX_LENGTH) || undefined;
    const question = {
      ownerId: memberId,
      name: said(NAME),
      session: said(SESSION),
      repository: said(REPOSITORY),
    };
    const answer = guard.answer(orgId, question, headers[EVENT] === 'UserPromptSubmit');
    return answer instanceof Promise ? answer.then(outputOf) : outputOf(answer);
  }

  // A POST, since a warning is given once and no cache may keep an answer.
  app.post(VERDICT_PATH, (request, reply) => {
    const credential = admission.admitHook(secretIn(request.headers.authorization));
    reply.type('application/json');
    return credential instanceof Promise
      ? credential.then((found) => ask(request, found))
      : ask(request, credential);
  });
}
