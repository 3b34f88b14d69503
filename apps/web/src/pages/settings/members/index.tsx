import type { ReactNode } from 'react';
import { useApi } from '../../../api';
import { Loaded } from '../../../ui';
import { EmailDomains, OUTSIDE, OutsideAddresses } from './addresses';
import { LINKS, Links, OfferedLinks } from './links';
import { MemberList } from './list';

/** What waits for a decision comes first. */
export function Members(): ReactNode {
  const links = useApi(LINKS, {});
  const outside = useApi(OUTSIDE, {});
  const all = links.data?.org.installationLinks ?? [];
  const { outsideAddresses = [], emailDomains } = outside.data?.org ?? {};
  const domains = emailDomains && <EmailDomains domains={emailDomains} />;
  return (
    <>
      {links.failure && <Loaded query={links}>{() => null}</Loaded>}
      {outside.failure && <Loaded query={outside}>{() => null}</Loaded>}
      <OfferedLinks links={all.filter(({ offered }) => offered)} />
      <OutsideAddresses addresses={outsideAddresses}>{domains}</OutsideAddresses>
      <MemberList />
      <Links links={all.filter(({ offered }) => !offered)} />
      {outsideAddresses.length === 0 && domains}
      {(links.loading || outside.loading) && <span className="unseen" aria-busy />}
    </>
  );
}
