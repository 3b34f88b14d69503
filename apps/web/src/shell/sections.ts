import { type ComponentType, lazy } from 'react';
import type { Viewer } from './viewer';

/** The tabs of the navigation, and last the housekeeping, which is a menu beside them. */
export type Group = 'Overview' | 'Outcomes' | 'Savings' | 'Usage' | 'Budgets' | 'Statements' | 'Manage';

export interface Place {
  path: string;
  name: string;
  group: Group;
  /** Whether a link to it carries the range and the filters. */
  filtered?: boolean;
}

interface Section extends Place {
  Page: ComponentType;
  isFor(viewer: Viewer): boolean;
}

const everyone = (): boolean => true;
const admins = ({ isAdmin }: Viewer): boolean => isAdmin;
const overseers = ({ isOverseer }: Viewer): boolean => isOverseer;
const leaders = ({ role }: Viewer): boolean => role !== 'MEMBER';

/** In the navigation's order. The server's pages.controller.ts lists the same paths. */
// prettier-ignore
export const SECTIONS: Section[] = [
  { group: 'Overview', path: '/', name: 'Overview', isFor: everyone, filtered: true, Page: lazy(() => import('../pages/overview')) },
  { group: 'Outcomes', path: '/outcomes', name: 'Outcomes', isFor: everyone, filtered: true, Page: lazy(() => import('../pages/outcomes')) },
  { group: 'Savings', path: '/savings', name: 'Savings', isFor: everyone, filtered: true, Page: lazy(() => import('../pages/savings')) },
  { group: 'Savings', path: '/savings/overhead', name: 'Overhead', isFor: everyone, filtered: true, Page: lazy(() => import('../pages/savings/overhead')) },
  { group: 'Savings', path: '/narration', name: 'Narration', isFor: everyone, filtered: true, Page: lazy(() => import('../pages/narration')) },
  { group: 'Usage', path: '/breakdown', name: 'Breakdown', isFor: everyone, filtered: true, Page: lazy(() => import('../pages/breakdown')) },
  { group: 'Usage', path: '/members', name: 'Members', isFor: ({ seesOthers }) => seesOthers, filtered: true, Page: lazy(() => import('../pages/members')) },
  { group: 'Usage', path: '/sessions', name: 'Sessions', isFor: ({ seesPeople, member }) => seesPeople || member !== null, filtered: true, Page: lazy(() => import('../pages/sessions')) },
  { group: 'Usage', path: '/adoption', name: 'Adoption', isFor: leaders, filtered: true, Page: lazy(() => import('../pages/adoption')) },
  { group: 'Budgets', path: '/budgets', name: 'Budgets', isFor: everyone, Page: lazy(() => import('../pages/budgets')) },
  { group: 'Statements', path: '/statements', name: 'Statements', isFor: leaders, Page: lazy(() => import('../pages/statements')) },
  { group: 'Manage', path: '/data-health', name: 'Data health', isFor: overseers, Page: lazy(() => import('../pages/data-health')) },
  { group: 'Manage', path: '/connect', name: 'Connect clients', isFor: admins, Page: lazy(() => import('../pages/connect')) },
  { group: 'Manage', path: '/settings', name: 'Settings', isFor: admins, Page: lazy(() => import('../pages/settings')) },
];

/** Where the navigation can take this visitor. */
export function placesFor(viewer: Viewer): Place[] {
  const { member } = viewer;
  const own: Place[] = member ? [{ group: 'Usage', path: `/members/${member.id}`, name: 'You' }] : [];
  return [...SECTIONS.filter(({ isFor }) => isFor(viewer)), ...own];
}

/** The one that an address is, or else lies under. */
export function placeAt(places: Place[], path: string): Place | undefined {
  const at = (wanted: string): Place | undefined => places.find((place) => place.path === wanted);
  return at(path) ?? at(`/${path.split('/')[1]}`);
}
