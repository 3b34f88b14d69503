import type { ComponentProps, ReactNode } from 'react';
import { useApi } from '../api';
import { dayRange } from '../format';
import { SiblingPages } from '../shell/navigation';
import { DIMENSIONS, type SpendFilter, useFilter, useRange, useViewer } from '../state';
import { FilterBar, Loaded, Notice, Page, RangePicker } from '../ui';
import { CoverageNotice } from './coverage-notice';
import { NoSuchValue, NothingHere, NothingYet, TooFewPeople } from './no-spend';
import { TOTALS } from './totals';

interface SpendPageProps extends Omit<ComponentProps<typeof Page>, 'lead'> {
  filter: SpendFilter;
  /** Whose spend it is, where the visitor's role doesn't say. */
  whose?: string | undefined;
  warnsOfGaps?: boolean;
  /** For a page that has something to say of days with no request, as of their seats. */
  evenWithoutSpend?: boolean;
  /** Shown below, even where there is no spend. */
  footer?: ReactNode;
}

/** A page about some days' spend. Where there is none to show, it says why once, and not in every card. */
export function SpendPage({
  filter,
  whose,
  actions,
  footer,
  warnsOfGaps,
  evenWithoutSpend,
  children,
  ...page
}: SpendPageProps): ReactNode {
  const { role, team, org } = useViewer();
  const { active } = useFilter();
  const { isInstead } = useRange();
  const totals = useApi(TOTALS, { filter });
  const scope = whose ?? (role === 'MEMBER' ? 'Your own use' : team ? `Team ${team.name}` : undefined);

  const body = (): ReactNode => {
    if (!org.hasRequests) return <NothingYet />;
    if (totals.failure?.code === 'GROUP_TOO_SMALL') return <TooFewPeople />;
    const refused = active.find(({ dimension }) => DIMENSIONS[dimension].list === totals.failure?.field);
    if (refused) return <NoSuchValue dimension={refused.dimension} />;
    if (totals.failure) return <Loaded query={totals}>{() => null}</Loaded>;
    return totals.data?.org.spend.total.requests === '0' && !evenWithoutSpend ? (
      <NothingHere filter={filter} warnings={totals.warnings} />
    ) : (
      children
    );
  };
  return (
    <Page
      {...page}
      lead={[scope, dayRange(filter)].filter(Boolean).join(' · ')}
      actions={
        <>
          {actions}
          <RangePicker />
        </>
      }
    >
      <SiblingPages />
      <FilterBar />
      {isInstead && <Notice>The days in the address make no range, so this shows {dayRange(filter)}.</Notice>}
      {warnsOfGaps && !totals.failure && <CoverageNotice filter={filter} />}
      {body()}
      {footer}
    </Page>
  );
}
