import { Controller, Get, Param, Res } from '@nestjs/common';
import { packagePath } from '@tokentab/platform';
import type { FastifyReply } from 'fastify';
import { Allow, ANYONE } from '../access';

const NOTHING_ELSE = "default-src 'none'; base-uri 'self'; form-action 'self'; frame-ancestors 'none'";
const DASHBOARD_POLICY = `${NOTHING_ELSE}; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' data:`;
/** The editor sets styles inline and runs in workers. */
const EXPLORER_POLICY = `${NOTHING_ELSE}; script-src 'self'; style-src 'self' 'unsafe-inline'; connect-src 'self'; img-src 'self' data:; font-src 'self' data:; worker-src 'self' blob:`;

/** Listed, so that a mistyped API route is still a 404 and not a page. */
const SECTIONS = [
  'sign-in',
  'outcomes',
  'savings',
  'narration',
  'breakdown',
  'members',
  'sessions',
  'adoption',
  'budgets',
  'statements',
  'data-health',
  'settings',
  'connect',
];

/** The pages hold no data: they ask GraphQL with the visitor's own cookie or key. */
@Controller()
@Allow(ANYONE)
export class PagesController {
  @Get(['/', ...SECTIONS.flatMap((section) => [section, `${section}/*`])])
  dashboard(@Res() reply: FastifyReply): void {
    sendPage(reply, 'index.html', DASHBOARD_POLICY);
  }

  @Get('explorer')
  explorer(@Res() reply: FastifyReply): void {
    sendPage(reply, 'explorer.html', EXPLORER_POLICY);
  }

  @Get('assets/:file')
  asset(@Param('file') file: string, @Res() reply: FastifyReply): void {
    void reply
      .header('x-content-type-options', 'nosniff')
      .sendFile(file, packagePath('dist/web/assets'), { immutable: true, maxAge: '1y' });
  }
}

function sendPage(reply: FastifyReply, file: string, policy: string): void {
  void reply
    .headers({
      'content-security-policy': policy,
      'x-content-type-options': 'nosniff',
      'referrer-policy': 'same-origin',
    })
    .sendFile(file);
}
