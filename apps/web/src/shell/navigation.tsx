import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { useFilter } from '../state';
import { Icon, Menu } from '../ui';
import { type Group, type Place, placeAt, placesFor } from './sections';
import { useViewer } from './viewer';

interface Places {
  places: Place[];
  current: Place | undefined;
  hrefOf(place: Place): string;
}

function usePlaces(): Places {
  const places = placesFor(useViewer());
  const [location] = useLocation();
  const { linkTo } = useFilter();
  return {
    places,
    current: placeAt(places, location),
    hrefOf: ({ path, filtered }) => (filtered ? linkTo(path) : path),
  };
}

/** The tabs. Each leads to the first of its pages. */
export function Navigation(): ReactNode {
  const { places, current, hrefOf } = usePlaces();
  const firsts = places.filter((place) => places.find(({ group }) => group === place.group) === place);
  return (
    <nav className="sections" aria-label="Sections">
      {firsts
        .filter(({ group }) => group !== 'Manage')
        .map((place) => (
          <Link
            key={place.group}
            href={hrefOf(place)}
            aria-current={place.group === current?.group ? 'page' : undefined}
          >
            {place.group}
          </Link>
        ))}
    </nav>
  );
}

export function ManageMenu(): ReactNode {
  const isOpenToAny = usePlaces().places.some(({ group }) => group === 'Manage');
  const label = (
    <>
      Manage <Icon name="down" />
    </>
  );
  return (
    isOpenToAny && (
      <Menu className="manage" label={label}>
        <LinksOf group="Manage" />
      </Menu>
    )
  );
}

/** The other pages of this page's tab. One that lies under such a page, as a member's does, has none. */
export function SiblingPages(): ReactNode {
  const { places, current } = usePlaces();
  const [location] = useLocation();
  if (current?.path !== location || places.filter(({ group }) => group === current.group).length < 2)
    return null;
  return (
    <nav className="sub-pages" aria-label={current.group}>
      <LinksOf group={current.group} />
    </nav>
  );
}

function LinksOf({ group }: { group: Group }): ReactNode {
  const { places, current, hrefOf } = usePlaces();
  return places
    .filter((place) => place.group === group)
    .map((place) => (
      <Link key={place.path} href={hrefOf(place)} aria-current={place === current ? 'page' : undefined}>
        {place.name}
      </Link>
    ));
}
