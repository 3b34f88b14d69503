import { definitionOf, type Dimension } from '@tokentab/dimensions';
import { useViewer } from '../shell/viewer';

interface Words {
  /** For a heading or a chip. */
  title: string;
  one: string;
  /** With its article, as in "an ingest key". */
  anyOne: string;
  several: string;
}

export interface DimensionWords {
  wordsFor(dimension: Dimension): Words;
  /** False for a tag's place that has no attribute. */
  isInUse(dimension: Dimension): boolean;
  /** The titles of the tags' tabs. */
  tagTabs: Partial<Record<Dimension, string>>;
}

/** What the organisation calls each dimension. A tag goes by its attribute, whose letter case counts. */
export function useDimensionWords(): DimensionWords {
  const { tags } = useViewer().org;
  const tagTabs: DimensionWords['tagTabs'] = Object.fromEntries(
    tags.map(({ dimension, attribute }) => [dimension, attribute]),
  );
  return {
    wordsFor(dimension) {
      const attribute = tagTabs[dimension];
      const [one, several] = attribute
        ? [`value of ${attribute}`, `values of ${attribute}`]
        : definitionOf(dimension).noun;
      return {
        title: attribute ?? one.charAt(0).toUpperCase() + one.slice(1),
        one,
        anyOne: `${/^[aeiou]/.test(one) ? 'an' : 'a'} ${one}`,
        several,
      };
    },
    isInUse: (dimension) => !definitionOf(dimension).isTag || dimension in tagTabs,
    tagTabs,
  };
}
